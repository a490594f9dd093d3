clause "query_server" {
  source   = source.discovery
  anchor   = "basic-discovery"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "A client can ask a server which agents it has."
  span     = "sha256:e03edd4a237101d8446bf080264a7a1625f8226cf7df616e2e0b9d2e29c30b16"
}

clause "registry_discovery" {
  source   = source.discovery
  anchor   = "registry-based-discovery"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "A client can look up many servers' agents in one registry."
  span     = "sha256:89c346f2b569eb56921798341e07939f7fcb2707fd14265c1155e3344fd24de3"
}

clause "capabilities_are_prose" {
  source   = source.openapi
  anchor   = "/components/schemas/Metadata/properties/capabilities"
  modality = "may"
  informal = true
  actor    = actor.agent
  summary  = "A manifest gives each capability as a name and some words for people to read."
  span     = "sha256:93cbdf6340b3bf9485f70e401f49aacfd4c743f645628bdcece82c1d022c2f0b"
}

clause "registry_integrity" {
  source   = source.discovery
  anchor   = "registry-based-discovery"
  modality = "not_specified"
  summary  = "Registries are left outside the specification, so nothing says who may write an entry."
}

clause "embed_manifest" {
  source   = source.discovery
  anchor   = "embedded-discovery"
  modality = "should"
  informal = true
  actor    = actor.operator
  summary  = "A manifest is built into its agent's image, to keep the two in step."
  span     = "sha256:8b4f15a0d80fc034b890cad45557c2708ffa936cdeb325b137b420ebf11332ab"
}

clause "manifest_attestation" {
  source   = source.discovery
  anchor   = "open-discovery"
  modality = "not_specified"
  summary  = "Nobody signs a manifest, or checks an agent against it."
}

clause "agents_are_clients" {
  source   = source.architecture
  anchor   = "core-components"
  modality = "may"
  informal = true
  actor    = actor.agent
  summary  = "A process that serves requests can also send its own to other agents."
  span     = "sha256:39dbbdadf53dfad3f045713043eb29647a0867fc2d7f90a3a5cec3073579aeb2"
}

clause "route_to_specialists" {
  source   = source.architecture
  anchor   = "advanced-multi-agent-orchestration"
  modality = "may"
  informal = true
  actor    = actor.agent
  summary  = "An agent can hand a task to one that is suited to it."
  span     = "sha256:84902cd341cfde17802388d70e07cc9aa624107aaff93eb393c2c7d4cd9eaf8a"
}

clause "downstream_tools" {
  source   = source.architecture
  anchor   = "advanced-multi-agent-orchestration"
  modality = "may"
  informal = true
  actor    = actor.agent
  summary  = "A router can draw on the tools of the agents behind it."
  span     = "sha256:4fe6449cc189f0f63525ba2df605f80e1371b5d7ef2e0e80c2bcaa24f9e3d13c"
}

clause "delegation_scope" {
  source   = source.architecture
  anchor   = "advanced-multi-agent-orchestration"
  modality = "not_specified"
  summary  = "A call between agents carries no limit on what may be done, and does not say for whom it is made."
}

clause "cancellation_cascade" {
  source   = source.architecture
  anchor   = "advanced-multi-agent-orchestration"
  modality = "not_specified"
  summary  = "A run has no link to the runs that its agent starts, and its end does not end them."
}
