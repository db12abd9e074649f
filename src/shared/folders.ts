const ON_A_DRIVE = /^[a-z]:[\\/]/i;
/** A drive as Git Bash, Cygwin and WSL name it. */
const MOUNTED_DRIVE = /^(?:\/cygdrive|\/mnt)?\/([a-z])(?:\/|$)/i;

/** Windows may put `\\?\` before a path. A share becomes `/host/share`, so that no prompt makes Pith call a host. */
function withoutUnc(path: string): string {
  const plain = path.replace(/^\\\\\?\\(?=[a-z]:)/i, "");
  return plain.startsWith("\\\\") ? plain.replace(/^\\\\\?\\UNC/i, "").replaceAll("\\", "/") : plain;
}

export const isFullPath = (path: string): boolean => /^(?:\/|\\\\)/.test(path) || ON_A_DRIVE.test(path);

export const isOnADrive = (path: string): boolean => ON_A_DRIVE.test(withDrive(withoutUnc(path)));

export const withDrive = (path: string): string => path.replace(MOUNTED_DRIVE, "$1:/");

function namesIn(path: string, separator: RegExp): string[] {
  const names: string[] = [];
  for (const name of path.split(separator)) {
    if (name === "..") names.pop();
    else if (name && name !== ".") names.push(name);
  }
  return names;
}

/** A full path as its system writes it. Any other text stays as it is. */
export function tidyPath(given: string): string {
  const path = withoutUnc(given);
  if (ON_A_DRIVE.test(path)) return `${path.slice(0, 2).toUpperCase()}\\${namesIn(path.slice(2), /[\\/]/).join("\\")}`;
  return path.startsWith("/") ? `/${namesIn(path, /\//).join("/")}` : path;
}

/** The same for every spelling of a path. */
export function pathKey(path: string): string {
  const tidy = tidyPath(withDrive(path)).normalize();
  return ON_A_DRIVE.test(tidy) ? tidyPath(`/${tidy.toLowerCase().replace(":", "").replaceAll("\\", "/")}`) : tidy;
}

/** How many folders down from `folder` the path is; Infinity if it is outside. */
export function depthIn(folder: string, path: string): number {
  const depths = [pathKey, tidyPath].map((spell) => {
    const [outer = [], inner = []] = [folder, path].map((one) => spell(one).replace(/\/$/, "").split("/"));
    return outer.every((name, at) => name === inner[at]) ? inner.length - outer.length : Infinity;
  });
  return Math.min(...depths);
}
