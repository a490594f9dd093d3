# What only the rules for traffic cite.

# The client or the server, where a rule binds both alike.
actor "peer" {}

source "schema" {
  kind   = "schema"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/schema/2026-07-28/schema.json"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/schema"
  sha256 = "ef70b61f99b6d2e5e3b46863822eab08dff6a45bedc7a08914e0e5b133f40203"
}
