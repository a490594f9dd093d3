# An import's invariants and mitigations come along under its label; its properties and goals do not.
# run: 4 states, fails nothing
# run --with inner.one_key: 3 states, fails nothing
# run --revoke inner.host.use: 1 states, fails opens
# run --set inner.size=2: 8 states, fails nothing

import "inner" { from = "calls.thread.hcl" }

goal "opens" { reach = any([for k in inner.door.Key : inner::door::used(k)]) }
