/** Evidence: `client/utils/helpers.d.mts`. */
export function saveDataToFile(data, type, download) {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download }).click();
}

export async function fetchJsonWithTimeout(address) {
  return (await fetch(address)).json();
}
