import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { listFiles, PackageManager } from "@vscode/vsce";
import manifest from "../package.json";

test("a workspace cannot choose the program", () => {
  assert.equal(manifest.contributes.configuration.properties["agentthread.path"].scope, "machine");
});

test("the lock file is tied to no registry", () => {
  assert.ok(!readFileSync("package-lock.json", "utf8").includes('"resolved"'));
});

test("the .vsix holds what runs, and no more", async () => {
  assert.deepEqual((await listFiles({ packageManager: PackageManager.None })).sort(), [
    "README.md",
    "dist/NOTICES.txt",
    "dist/extension.js",
    "language-configuration.json",
    "package.json",
    "syntaxes/agentthread.tmLanguage.json",
  ]);
});
