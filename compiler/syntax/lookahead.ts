import { type ILookaheadStrategy, LLkLookaheadStrategy } from "chevrotain";

/**
 * Chevrotain's own one-token lookahead, with each decision worked out when it is first met. A story uses few of the
 * grammar's rules, and working them all out would take longer than compiling a small one.
 */
export function lazyLookahead(): ILookaheadStrategy {
  const eager = new LLkLookaheadStrategy({ maxLookahead: 1 });
  return {
    validate: (options) => eager.validate(options),
    buildLookaheadForAlternation(options) {
      let decide: ReturnType<typeof eager.buildLookaheadForAlternation> | undefined;
      return function (this: unknown, alternatives) {
        decide ??= eager.buildLookaheadForAlternation({ ...options, maxLookahead: 1 });
        return decide.call(this, alternatives);
      };
    },
    buildLookaheadForOptional(options) {
      let decide: ReturnType<typeof eager.buildLookaheadForOptional> | undefined;
      return function (this: unknown) {
        decide ??= eager.buildLookaheadForOptional({ ...options, maxLookahead: 1 });
        return decide.call(this);
      };
    },
  };
}
