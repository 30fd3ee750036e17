import { t } from "../words.js";

/** For the `kit/tabs` partial, which calls the view's `tab` action. Each is labelled by `<strings>.<id>`. */
export const tabsOf = (ids: readonly string[], current: string | undefined, strings: string) =>
  ids.map((id) => ({ id, label: t(`${strings}.${id}`), isCurrent: id === current }));
