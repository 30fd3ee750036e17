export type Details = Record<string, string | number>;

let word = (code: string, details: Details): string => `${code} ${JSON.stringify(details)}`;

/** The rules hold no sentences. Whoever hosts them says how a refusal's code becomes one. */
export function wordRefusalsWith(wording: typeof word): void {
  word = wording;
}

/** For a phrase that goes into a refusal. */
export const refusalText: typeof word = (code, details) => word(code, details);

/** A "no" that people should read, as opposed to a fault. `code` is a key under `REFKIT.Refusal` in `lang/`. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly code: string,
    readonly details: Details = {},
    options?: ErrorOptions,
  ) {
    super(word(code, details), options);
  }
}

/** The result of the work or, if it is refused, of `instead`. A fault is never caught. */
export function unlessRefused<Result, Other = undefined>(
  work: () => Result,
  instead: (refusal: Refusal) => Other = () => undefined as Other,
): Result | Other {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return instead(error);
    throw error;
  }
}
