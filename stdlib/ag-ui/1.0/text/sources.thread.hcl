# The sources, actors and clauses of AG-UI, the protocol between an agent and a user interface.
# The text has no keywords in capitals, so every clause is informal. A summary is a paraphrase of the sentence that its span pins.
model "ag_ui_text" {
  title    = "AG-UI: the text"
  protocol = "ag-ui"
  version  = "1.0"
}

# The front end, which asks for runs and shows their events.
actor "client" {}

# The back end, which answers each request with a stream of events.
actor "agent" {}

source "architecture" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/ag-ui-protocol/ag-ui/821b8c227c6fe7b78de2c8259173dd7cbbdf181b/docs/concepts/architecture.mdx"
  page   = "https://github.com/ag-ui-protocol/ag-ui/blob/821b8c227c6fe7b78de2c8259173dd7cbbdf181b/docs/concepts/architecture.mdx"
  sha256 = "ab99a807271ff1ae144c978dec5f4ac6e16cd673fcbbff7619bc7058b884e790"
}

source "events" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/ag-ui-protocol/ag-ui/821b8c227c6fe7b78de2c8259173dd7cbbdf181b/docs/concepts/events.mdx"
  page   = "https://github.com/ag-ui-protocol/ag-ui/blob/821b8c227c6fe7b78de2c8259173dd7cbbdf181b/docs/concepts/events.mdx"
  sha256 = "5353337d81b23059d3a7748fc08c051b5eba1b81a16240718ee3cd87f4fe0c77"
}

source "interrupts" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/ag-ui-protocol/ag-ui/821b8c227c6fe7b78de2c8259173dd7cbbdf181b/docs/concepts/interrupts.mdx"
  page   = "https://github.com/ag-ui-protocol/ag-ui/blob/821b8c227c6fe7b78de2c8259173dd7cbbdf181b/docs/concepts/interrupts.mdx"
  sha256 = "096ba8b6c45060085cb77307aa422777d231cca9e868017cbe052e03c5b92f0d"
}

source "messages" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/ag-ui-protocol/ag-ui/821b8c227c6fe7b78de2c8259173dd7cbbdf181b/docs/concepts/messages.mdx"
  page   = "https://github.com/ag-ui-protocol/ag-ui/blob/821b8c227c6fe7b78de2c8259173dd7cbbdf181b/docs/concepts/messages.mdx"
  sha256 = "d231e06c97f6123bf74a2ad5866d8beb2c2be4687bc502c0f48a2ec345d33fb3"
}

source "reasoning" {
  kind   = "spec"
  url    = "https://raw.githubusercontent.com/ag-ui-protocol/ag-ui/821b8c227c6fe7b78de2c8259173dd7cbbdf181b/docs/concepts/reasoning.mdx"
  page   = "https://github.com/ag-ui-protocol/ag-ui/blob/821b8c227c6fe7b78de2c8259173dd7cbbdf181b/docs/concepts/reasoning.mdx"
  sha256 = "cf170b2b444f80b80e1ebeaa5b33fed86133f9dc70084647ad009c3426e50ad9"
}

source "event_types" {
  kind   = "sdk"
  url    = "https://raw.githubusercontent.com/ag-ui-protocol/ag-ui/821b8c227c6fe7b78de2c8259173dd7cbbdf181b/docs/sdk/js/core/events.mdx"
  page   = "https://github.com/ag-ui-protocol/ag-ui/blob/821b8c227c6fe7b78de2c8259173dd7cbbdf181b/docs/sdk/js/core/events.mdx"
  sha256 = "62b88a46c434d81d66e62165520f09ff4d70e7109a7965d9fe19132ee8d3d2bd"
}

source "core_types" {
  kind   = "sdk"
  url    = "https://raw.githubusercontent.com/ag-ui-protocol/ag-ui/821b8c227c6fe7b78de2c8259173dd7cbbdf181b/docs/sdk/js/core/types.mdx"
  page   = "https://github.com/ag-ui-protocol/ag-ui/blob/821b8c227c6fe7b78de2c8259173dd7cbbdf181b/docs/sdk/js/core/types.mdx"
  sha256 = "dc72b9d06d8a24a4b9d6fda25372a1f6d67cb7c3a1e78b553706c0410ea1d062"
}
