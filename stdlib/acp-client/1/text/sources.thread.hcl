# The sources, actors and clauses of version 1 of the Agent Client Protocol, for models to cite.
# A summary is a paraphrase. The rule is the sentence that the clause's span pins.
model "acp_client_text" {
  title    = "Agent Client Protocol: the text"
  protocol = "acp-client"
  version  = "1"
}

# The person who writes prompts and answers permission requests.
actor "user" {}

# The editor, which starts the agent and offers it files and terminals.
actor "client" {}

# The coding agent: a program that runs a language model and the tools that it asks for.
actor "agent" {}

# Anyone who can write what the agent reads, or put another program in its place.
actor "attacker" {}

source "transports" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/transports.mdx"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/transports.mdx"
  sha256 = "dbd4a4607e63cc785427ca2a2b5f307724a5f2ec52575d4988bd613db53dcf02"
}

source "overview" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/overview.mdx"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/overview.mdx"
  sha256 = "371695a6aab3055b18e31b37d4e211ab311efebbc5f7d9a072bb881293504036"
}

source "session_setup" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/session-setup.mdx"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/session-setup.mdx"
  sha256 = "a17d9566b8024239b063937424e7a5ba0f81db54615abb78953c2595b7780959"
}

source "initialization" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/initialization.mdx"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/initialization.mdx"
  sha256 = "b9c0b10a73abd1acf8d9ce80e4603594dfc277b7d77d5e49a2e1c5d531a2da79"
}

source "file_system" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/file-system.mdx"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/file-system.mdx"
  sha256 = "feac6e7bd6f5374e36d4853a4de5e02c54084e68f54235dd2644d78df8fbff08"
}

source "terminals" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/terminals.mdx"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/terminals.mdx"
  sha256 = "f87efa398d327f566d8dc15dbbc8610845738d3d79d30f3f7c9c4f9ed785c21a"
}

# An introduction, outside the specification.
source "architecture" {
  kind   = "example"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/docs/get-started/architecture.mdx"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/docs/get-started/architecture.mdx"
  sha256 = "1ecc53e3acba67415d5e16fde965b7df4e21dfcb650451bb01e0b10c6f4c36cd"
}

source "authentication" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/authentication.mdx"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/authentication.mdx"
  sha256 = "4674c76a74a2c2e69a21997184ada8c6813c480831fdf8eb662cabd0ba16e9b7"
}

source "prompt_turn" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/prompt-turn.mdx"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/prompt-turn.mdx"
  sha256 = "ba14a6cf5379dbce857f1d954b48b5f2a9d0c1365bbf48592f59dad081aeb169"
}

source "tool_calls" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/tool-calls.mdx"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/tool-calls.mdx"
  sha256 = "193b5130f87329fc12f068b865009260a697470dd6d853f5c2bbbe4153d52f65"
}

source "content" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/content.mdx"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/content.mdx"
  sha256 = "936a6f49c701361a1a09a3dcfe690c9b35ea0b7e29f6fa27db795615c9c94ff2"
}

source "session_modes" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/session-modes.mdx"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/session-modes.mdx"
  sha256 = "587ff44c89fcce0ffd71e8ba35e85febc0b87301f60c725e22b6eb6a5c303a2b"
}

source "elicitation" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/agentclientprotocol/agent-client-protocol/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/elicitation.mdx"
  page   = "https://github.com/agentclientprotocol/agent-client-protocol/blob/b7f0005493b98de32fabee3e9540e2b64da68535/docs/protocol/v1/elicitation.mdx"
  sha256 = "1493fd5ae063f3d411893f068f6ede1225a899563ba2fa034539e03b7d5663e3"
}
