state "forged" {
  type = set(int(0, 3))
  init = []
}

action "forge" {
  kind   = "adversary"
  params = { n = [1, 2] }
  writes = { forged = forged + [n] }
}

invariant "never_two" { holds = !contains(forged, 2) }
