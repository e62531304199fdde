export { parseExactJson, rawJsonAt } from '@toolweave/tool-catalog/json';
export { BoundedMap, memoize } from './cache.ts';
export { type Deadline, MAX_TIMER_MS, setDeadline, timerDelay } from './deadline.ts';
export { CodedError, codeOf, HostIoError, type HostIoErrorCode } from './error.ts';
export { writeFileAtomic } from './files/atomic.ts';
export { type Environment, expandHome, homeOf, userFolder } from './files/folders.ts';
export { acquireLock, type FileLock } from './files/lock.ts';
export { isOwnFolder, prepareSocketFolder } from './files/socket-folder.ts';
export {
  createSpillFolder,
  type SpillFile,
  type SpillFolder,
  type SpillFolderOptions,
} from './files/spill.ts';
export { type FileWatcher, watchFiles } from './files/watch.ts';
export { Chunks } from './lines/chunks.ts';
export { type JsonLinesOptions, readJsonBytes, readJsonLines } from './lines/json-lines.ts';
export { type PacedReader, type Pacing, readPaced } from './lines/paced.ts';
export type { OversizedLine } from './lines/split.ts';
export { cameOnLoopback, isAllowedHost, isLoopback } from './loopback.ts';
export { createSecretMask } from './process/mask.ts';
export { hideNotedSecrets, noteSecret } from './process/noted-secrets.ts';
export { findSecrets, type SecretSources } from './process/secrets.ts';
export { shellWord } from './process/shell-word.ts';
export {
  type ProcessExit,
  type ProcessOptions,
  type SupervisedProcess,
  startProcess,
} from './process/start.ts';
export { createQueue } from './queue.ts';
export { Release } from './release.ts';
export type { RpcHandler, RpcRequest } from './rpc/incoming.ts';
export { RpcError, type RpcId } from './rpc/message.ts';
export type { RpcRequestOptions } from './rpc/outgoing.ts';
export { createRpcPeer, type RpcPeer, type RpcPeerOptions } from './rpc/peer.ts';
export { backoff, deadline, ignore, onAbort, whenAborted, within } from './waits.ts';
