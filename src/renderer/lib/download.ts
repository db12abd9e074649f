export function download(fileName: string, text: string, type = "application/json"): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  // The desktop reads the blob only once its save dialog is answered.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}
