# Agents with DIDs send to one receiving agent, with an attacker beside them.
# The text is pinned from a fork, NeatNerdPrime/AgentNetworkProtocol. Its commit is not confirmed upstream.
#
# A request or a message takes three steps: a send action posts it, an accept action checks it, and
# deliver hands it to the receiver's language model. A composition bridges the first and the last.
model "anp" {
  title    = "Agent Network Protocol"
  protocol = "anp"
  version  = "2026-05-30"
  not_applicable = {
    delegation  = "Nothing passes authority from one DID to another: a request names its sender, and not whom the sender acts for."
    composition = "One receiver has no boundary to cross. Import this package and bridge deliver to another protocol."
  }
}

import "text" { from = "./text" }

# How many honest agents send. The receiver and the attacker come on top.
const "agents" { value = 1 }

# How many requests and messages can be under way at once. There is no bound on how many are sent.
const "messages" { value = 1 }

# How many footholds the attacker can have at once, such as a stolen secret or a host that lies. It can always send.
const "footholds" { value = 1 }

# The receiver can be an HTTP interface that takes signed requests.
const "api" { value = true }

# The receiver can take direct messages that are signed and not encrypted end to end.
const "plaintext" { value = true }

# The receiver can take direct messages that are encrypted end to end.
const "encryption" { value = true }

# The HTTP interface issues access tokens.
const "tokens" { value = true }

# DIDs can be deactivated, and permissions withdrawn.
const "revocation" { value = true }

# A sender's DID ends in the fingerprint of its key. Otherwise it is a bare domain name.
const "key_bound_dids" { value = true }

# Honest agents pass on any content, as they must where a bridge supplies it. Otherwise theirs is clean.
const "any_content" { value = false }

# Start in mid-use: the description has been read, tokens are issued and sessions are confirmed.
const "established" { value = false }

# "either" takes both kinds of direct message, and its senders prefer encryption. "encrypted" demands it.
type "Service" { enum = ["api", "plaintext", "either", "encrypted"] }

# What the receiver offers. It never changes, so the states of the services add up and do not multiply.
state "service" {
  type = Service
  init_any = [for s in Service : s if any([
    s == "api" && api,
    s == "plaintext" && plaintext,
    s == "either" && plaintext && encryption,
    s == "encrypted" && encryption,
  ])]
}

def "has_foothold_left" {
  value = footholds > count([
    keys_stolen != [],
    tokens_stolen != [],
    any([for a in Agent : host_lies(a)]),
    description_stripped,
    encryption_hidden,
    bundle == "attacker",
    recording != null,
  ])
}
