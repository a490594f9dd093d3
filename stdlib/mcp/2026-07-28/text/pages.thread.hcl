# The other prose pages of this revision. With them, a comparison of revisions can tell a rule that moved from one that went.

source "authorization_discovery" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/basic/authorization/authorization-server-discovery.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/authorization-server-discovery"
  sha256 = "2d80118a0187d16f0122e64e6092c49f13d901c650f69712dce1a241a08cfb1d"
}

source "client_registration" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/basic/authorization/client-registration.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/client-registration"
  sha256 = "912365f0c2b859269d25a3e868580d3f222dd94c80dbc5c3b18024bec1e7daff"
}

source "patterns" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/basic/patterns/index.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/basic/patterns"
  sha256 = "9e08dd8b295cacc59bd4e233e9e1d6bfcc149695c265d95a18e2fddc9ad3968d"
}

source "progress" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/basic/patterns/progress.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/basic/patterns/progress"
  sha256 = "9f55aca08920c633f3a2a35e0c77533db08d3fd19ced43918ea7c57aa5f85409"
}

source "transports_overview" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/basic/transports/index.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/basic/transports"
  sha256 = "59cc01897f5efadc1d412007a47df4f19b30725cdeaf264bbaf25e6b6b0aeb51"
}

source "stdio" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/basic/transports/stdio.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/stdio"
  sha256 = "6fd49766c40dc093d1f5993ab584bad0a06cbb496c2d3019c50f8fe3c8171e57"
}

source "roots" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/client/roots.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/client/roots"
  sha256 = "016aea34d76ccce86a82509dbf2699833bb8547bde5b3f4a8eb086dfd26a9ba2"
}

source "sampling" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/client/sampling.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/client/sampling"
  sha256 = "32fe2bb69f5a7caa85a6b9501f465cb1fb888d0c669cd13b23a071071a029df1"
}

source "deprecated" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/deprecated.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/deprecated"
  sha256 = "6ec5fc903d1be37e5ab0afda2acd7765aaf2909b90a2dca405e1aaea8936225b"
}

source "discover" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/server/discover.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/server/discover"
  sha256 = "3fe1f5b5f1528014216b1e49cc3363b3c689c36bcb80a6957ddca6a04cea409c"
}

source "server_overview" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/server/index.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/server"
  sha256 = "9c34c72960816e613caa449a2e716233e815196321011742f5cbc9b620539bef"
}

source "prompts" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/server/prompts.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/server/prompts"
  sha256 = "85e550635bbbbaa90dff8738f98808c62987e8cfce1d75305b55ca43f3c546de"
}

source "resources" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/server/resources.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/server/resources"
  sha256 = "6fe5c5fb880abc4bd6046647f107ecda6a41c3c566ea13f74068affbddfce834"
}

source "completion" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/server/utilities/completion.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/server/utilities/completion"
  sha256 = "1965c563aadb99e141131444caa81ff1860ed82bab314b286c40a0f0ba839f99"
}

source "logging" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/server/utilities/logging.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/server/utilities/logging"
  sha256 = "4e77ec3257e07ad69bfd6ed902771f14d6498b60fe6c9c325b8ff4bfc35647a6"
}

source "pagination" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/docs/specification/2026-07-28/server/utilities/pagination.mdx"
  page   = "https://modelcontextprotocol.io/specification/2026-07-28/server/utilities/pagination"
  sha256 = "c4c7b674ae9ce16c012b5da35559d35768f6b7a508ceb5d2d71393a9f46afd2b"
}
