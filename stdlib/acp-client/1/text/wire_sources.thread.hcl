# The documents that only the wire package cites.

source "schema" {
  kind   = "schema"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/schema/v1/schema.json"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/schema/v1/schema.json"
  sha256 = "caf62ff962ada396878372ced11efb2c6764e59d90919a38583c319948931a42"
}

source "cancellation" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/cancellation.mdx"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/cancellation.mdx"
  sha256 = "0da8cee2092086d107d9f808604a87d00d9e87afe3a61f2d779a64ebc832919b"
}

source "extensibility" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/extensibility.mdx"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/extensibility.mdx"
  sha256 = "172fd7dbb407806a4ee5b98aceefa25ae39dd34ce3ce8a0e5c83602141e88d8a"
}

source "session_list" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/session-list.mdx"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/session-list.mdx"
  sha256 = "6b4de26653acfb7980a6257d00fe76f860843b3dfb08bb38f7439f9ba2c1ac25"
}

source "session_delete" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/session-delete.mdx"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/session-delete.mdx"
  sha256 = "8c0f89f60d501d87b7283b098870ed478dea63074636e949d7b919dd0ae8efaf"
}

source "session_config_options" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/session-config-options.mdx"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/session-config-options.mdx"
  sha256 = "d7641879b8851950b4f8f8cf59b6f52324f0437e957fe1f5a7b9d600d838936b"
}
