import type { PlayableBundle } from "../format/bundle.ts";

interface Memory<Key> {
  get(key: Key): unknown;
  set(key: Key, result: unknown): void;
}

/** Works a result out the first time that its key comes up. */
export function remember<Key, Result>(memory: Memory<Key>, key: Key, make: (key: Key) => Result): Result {
  const result = (memory.get(key) as Result | undefined) ?? make(key);
  memory.set(key, result);
  return result;
}

/** Works a result out once for each bundle, and keeps it for as long as the bundle lives. */
export function perBundle<Result>(make: (bundle: PlayableBundle) => Result): (bundle: PlayableBundle) => Result {
  const memory = new WeakMap<PlayableBundle, Result>();
  return (bundle) => remember(memory, bundle, make);
}
