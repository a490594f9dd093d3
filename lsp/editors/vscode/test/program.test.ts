import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { findProgram } from "../src/program";

const home = mkdtempSync(join(tmpdir(), "my home "));
const bin = join(home, "bin");
const program = join(bin, "agentthread");
mkdirSync(bin);
mkdirSync(join(home, "agentthread"));
writeFileSync(program, "", { mode: 0o755 });
process.chdir(bin);
after(() => {
  process.chdir(tmpdir());
  rmSync(home, { recursive: true });
});

test("a name is found on PATH, past a folder of that name", () => {
  assert.equal(findProgram("agentthread", [home, bin].join(delimiter)), program);
});

test("an empty setting means the default", () => {
  assert.equal(findProgram(" ", bin), program);
});

test("a path may be absolute or start at home", () => {
  assert.equal(findProgram(program, ""), program);
  assert.equal(findProgram(join("~", "bin", "agentthread"), "", home), program);
});

test("the working folder never supplies the program", () => {
  assert.throws(() => findProgram("agentthread", ["", "."].join(delimiter)), /"agentthread" is not on PATH/);
  assert.throws(() => findProgram("./agentthread", bin), /is a relative path/);
});

test("a missing program is named, with the setting to change", () => {
  assert.throws(() => findProgram(join(bin, "gone"), bin), /no program at .*gone\. .*agentthread\.path/);
});
