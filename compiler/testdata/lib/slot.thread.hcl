state "stored" {
  type = int(0, 2)
  init = 0
}

state "asked" {
  type = bool
  init = false
}

action "put" {
  params = { n = optional(int(0, 2)) }
  writes = { asked = true, stored = n == null ? 0 : n + 0 }
}
