# Names from an import that failed are not reported again.
import "gone" { from = "../lib/dor" }       # want E0204: did you mean
import "std" { from = "std/mcp/2025-11-2" } # want E0204: std/mcp/2025-11-25
import "empty" { from = ".." }          # want E0204: has no .thread.hcl files
import "self" { from = "imports.thread.hcl" } # want E0205: import cycle
import "broken" { from = "../lib/broken" }

type "Key" { is = gone.Key }
invariant "quiet" { holds = [gone.locked, std::open(1), broken.size > 0, gone.side == "inside"] }
bridge "host" {
  right "use" { exercises = [gone.action.unlock] }
  action "go" {
    needs = [right.use]
    call { action = gone.action.unlock }
  }
}
