export interface Option {
  value: string;
  label: string;
  selected: boolean;
}

/** For the `kit/options` partial, which escapes its labels. Foundry's `selectOptions` is not known to. */
export const optionsOf = <Value extends string>(
  values: readonly Value[],
  selected: string | undefined,
  labelOf: (value: Value) => string,
): Option[] => values.map((value) => ({ value, label: labelOf(value), selected: value === selected }));
