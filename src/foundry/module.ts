export const MODULE_ID = "referee-kit";

/** The path of one of the kit's templates, from a name such as `contests/card`. */
export const template = (name: string): string => `modules/${MODULE_ID}/templates/${name}.hbs`;

export const newId = (): string => foundry.utils.randomID();

export const isV14 = (): boolean => game.release.generation >= 14;
