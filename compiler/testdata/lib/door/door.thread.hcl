# A small package for the other specs here to import.
const "keys" { value = 2 }
type "Key" { ids = keys }
type "Side" { enum = ["inside", "outside"] }

state "locked" {
  type = bool
  init = true
}
state "turned" {
  type = set(Key)
  init = []
}

def "shut" { value = locked }
def "used" {
  params = { k = Key }
  value  = contains(turned, k)
}

action "unlock" {
  params = { k = Key }
  writes = { locked = false, turned = turned + [k] }
}
action "ring" {}
