import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";

function canRun(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** Finds the program that the setting names. It never looks in the working folder, which a workspace could fill. */
export function findProgram(setting: string, searchPath = process.env.PATH ?? "", home = homedir()): string {
  const name = setting.trim().replace(/^~(?=[/\\])/, () => home) || "agentthread";
  const isBare = path.basename(name) === name;
  if (!isBare && !path.isAbsolute(name)) {
    throw new Error(`"${name}" is a relative path. Set agentthread.path to an absolute one.`);
  }
  const places = isBare ? searchPath.split(path.delimiter).map((folder) => path.join(folder, name)) : [name];
  const found = places
    .filter((place) => path.isAbsolute(place))
    .flatMap((place) => (process.platform === "win32" ? [`${place}.exe`, place] : [place]))
    .find(canRun);
  if (found === undefined) {
    const problem = isBare ? `"${name}" is not on PATH` : `There is no program at ${name}`;
    throw new Error(`${problem}. Install agentthread, or set agentthread.path to where it is.`);
  }
  return found;
}
