// The public API. A name that has been released stays, so add one here only on purpose.
import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const EXPORT_LIST = /^export (type )?\{([^}]*)\} from '[^']+';$/gm;

const EXPORTS = {
  '@toolweave/acp-bridge': {
    values: 'agentSchema BridgeError createBridge userSessionFile',
    types: `AgentConfig AgentOption AgentQuestion AgentSession AgentSummary Approvals BackgroundOutput BackgroundWork
      Bridge BridgeErrorCode BridgeOptions FileChange FileDiff Limits Logger Media Message Model PermissionOption
      PermissionRequest PromptOptions RequestedPath SessionChanges SessionEvent SessionOptions ToolCall Turn TurnEvent
      TurnOutput TurnResult TurnSnapshot Usage
      DiffedFile DiffOptions ResumableSession Worktree WorktreeCleanup WorktreeDiff`,
  },
  '@toolweave/acp-bridge/tools': {
    values:
      'checkAgents createAgentServer createAgentTools loadToolsConfig toolsConfigSchema withOutputResources',
    types: 'AgentCheck AgentServerOptions AgentTools AgentToolsOptions CheckAgentsOptions ToolsConfig',
  },
  '@toolweave/composite-router': {
    values: 'connectServer createRouter loadConfig parseConfig RouterError SupervisedServer',
    types: `Access Call CallReport ComponentStatus Config ConfigInput ConnectServerOptions Health Hooks HostTool Interceptor
      Inspection LinkStatus RouterEvents ServerRun SupervisedState
      ListFilter Logger Profile Project Projects Router RouterErrorCode RouterOptions RouterToolSource Scope ServerInput
      SearchProgress`,
  },
  '@toolweave/composite-router/config': {
    values: `configJsonSchema createSecretReader expanded flag isMount limitKeys list loadExtendedConfig mapping optional requiredText
      text`,
    types: 'Adjustment ComponentKind ConfigExtension Mount MountedSource SecretReader',
  },
  '@toolweave/composite-router/callers': {
    values: 'admissionAs authSchema createAuthenticator',
    types: 'Admission Authenticator AuthInput AuthSettings',
  },
  '@toolweave/composite-router/control': {
    values: 'Activity connectAll createDefinitionMask RouterInstance serveControl watchInstances',
    types: `CallEntry Change ClientInfo Connection ConnectOptions ControlOptions ControlServer Entry HeldChange Instance
      InstanceInfo Method Methods RouterInstanceOptions ServerFacts ServerId ServerStatus Status StderrEntry ToolInfo
      Topic Update WaitingCall`,
  },
  '@toolweave/composite-router/login': {
    values: 'login loginAt loginStatus logout logoutAt',
    types: 'LoginOptions LoginStatus LoginTarget RemoteLoginTarget',
  },
  '@toolweave/composite-router/policy': {
    values: `KeptOutputs checkRules compileRules enforceRules hideDenied limitOutput limitRates memoryRateStore
      noteDecision onDecision openAudit openPins readOutputTool reviewPins showArguments startTracing stricterOf`,
    types: `Approve Audit AuditOptions Decision ListedServer PinChange Pins PinsOptions RateLimit RateStore Rule Rules
      Tracing TracingOptions Verdict`,
  },
  '@toolweave/host-io': {
    values: `acquireLock createRpcPeer createSecretMask createSpillFolder findSecrets HostIoError
      parseExactJson rawJsonAt Chunks readJsonBytes readJsonLines readPaced RpcError setDeadline startProcess watchFiles writeFileAtomic
      backoff deadline ignore MAX_TIMER_MS onAbort whenAborted within
      timerDelay
      expandHome homeOf isOwnFolder prepareSocketFolder userFolder
      cameOnLoopback isAllowedHost isLoopback
      BoundedMap createQueue memoize Release
      CodedError codeOf
      hideNotedSecrets noteSecret
      shellWord`,
    types: `Deadline FileLock FileWatcher HostIoErrorCode JsonLinesOptions OversizedLine PacedReader Pacing
      ProcessExit ProcessOptions RpcHandler
      RpcId RpcPeer RpcPeerOptions RpcRequest RpcRequestOptions SecretSources SpillFile SpillFolder
      SpillFolderOptions SupervisedProcess
      Environment`,
  },
  '@toolweave/host-io/yaml': {
    values: 'describeFault describeFaults issueMessage readYamlFile SWITCH_WORDS unknownKeyMessage',
    types: 'ConfigFault KeyPath',
  },
  '@toolweave/mcporter-client': {
    values: `CONFIG_KINDS connectMcporter createMcporterSource createToolbox createTrustStore
      claimsOf directEntryOf directSettingsOf McporterClientError projectAt readServerConfig rereadServerConfig routerEntryOf
      serversLoadedBy
      revokeTrust trustRounds`,
    types: `ApprovalRequest ApprovalStatus CallOutcome ConfigKind ConfigProblem ConfiguredServer
      Conversation Environment FileStore FileVersion Job Jobs LastGoodConfig LoadedServer
      McporterClientErrorCode McporterConnection
      McporterConnectionOptions McporterServerStatus McporterSource McporterSourceOptions
      ReadConfigOptions ServerConfig ServerOrigin Toolbox ToolboxCallOptions ToolboxOptions
      ToolboxTool ToolList TrustStore UntrustedFile`,
  },
  '@toolweave/tool-catalog': {
    values: `errorResult rawArguments intercept isLikelySource runChain toolFilter
      assignPrefixes buildNameTable buildResourceTable createSearchIndex textsToEmbed dottedNaming findUnmatched
      globMatcher orderedGlobMatcher prefixedNaming RawJson selectTools silentLogger suggestName
      toolRevision estimateTokens wireNaming
      nearestName escapeInvisible INVISIBLE unicodeEscapes`,
    types: `ContentBlock ToolClient Call Caller CallResult Interceptor ListEntry ListFilter Next Target
      Answer CallContext ListedTool Logger NameEntry NameOverride NameSource NameTable NamingPolicy
      Problem Question ResourceEntry ResourceOverride ResourceSource ResourceTable ResourceTarget
      SearchableTool SearchIndex BlendedIndex Vector ServerDefinition TemplateOverride ToolDefinition ToolId ToolResult
      ToolSelection ToolSource`,
  },
  '@toolweave/tool-catalog/json': {
    values: `answerAmidText beginsAsMessage Frame hasMethod itemsOf kindOf parseExactJson rawJsonAt RawObject
      readEnvelope readJson remainsOf RpcCode salvage looksLikeObjects stringOf trimSpace withoutBom`,
    types: 'Envelope Piece Raw Remains',
  },
};

const entryFiles = Object.fromEntries(
  globSync(join(import.meta.dirname, '../{apps,packages}/*/package.json')).flatMap((manifest) => {
    const { name, exports = {}, private: isPrivate } = JSON.parse(readFileSync(manifest, 'utf8'));
    if (isPrivate) return [];
    return Object.entries(exports).map(([subpath, conditions]) => [
      name + subpath.slice(1),
      join(dirname(manifest), conditions['@toolweave/source']),
    ]);
  }),
);

test('the packages have these entry points and no others', () => {
  expect(Object.keys(entryFiles).sort()).toEqual(Object.keys(EXPORTS).sort());
});

// Types leave no trace at run time, so the source is read. The compiler checks which names are marked as types.
test.for(Object.entries(EXPORTS))('%s exports these names and no others', ([entry, { values, types }]) => {
  const source = readFileSync(entryFiles[entry], 'utf8');
  expect(source.replace(EXPORT_LIST, ''), 'Exports are listed by name').not.toMatch(/^export/m);

  const found = [...source.matchAll(EXPORT_LIST)].flatMap(([, allTypes, list]) =>
    Array.from(
      list.matchAll(/(type )?(?:\w+ as )?(\w+)/g),
      ([, type, name]) => (allTypes ?? type ?? '') + name,
    ),
  );
  const expected = [...words(values), ...words(types).map((name) => `type ${name}`)];
  expect(new Set(found)).toEqual(new Set(expected));
});

const words = (text: string) => text.trim().split(/\s+/);
