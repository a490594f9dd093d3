package lang

import "slices"

// Form is the shape of an attribute's value.
type Form uint8

// The forms. Parse decodes those up to TextTable; the compiler gives meaning to the rest.
const (
	Text       Form = iota // a string; one of Choices, if there are any
	Flag                   // true or false
	Texts                  // a list of strings
	TextTable              // { name = "text" }; the names are among Choices
	Table                  // { name = expression }
	Reference              // a record, such as clause.x
	References             // a list of records
	Expression             // a value, a type or a pattern
)

// AttrSpec describes one attribute of a kind of block.
type AttrSpec struct {
	Name     string
	Form     Form
	Required bool
	Choices  []string
	Doc      string
}

// Labelling says whether a block takes a name.
type Labelling uint8

// The kinds of labelling.
const (
	Named      Labelling = iota // one label, unique among its siblings of that kind
	Repeatable                  // one label, which siblings may share
	Anonymous                   // no label
)

// BlockSpec describes one kind of block.
type BlockSpec struct {
	Kind   string
	Label  Labelling
	Doc    string
	Attrs  []AttrSpec
	OneOf  []string // exactly one of these attributes is set
	Blocks []*BlockSpec
}

// Attr returns the attribute of that name, or nil.
func (s *BlockSpec) Attr(name string) *AttrSpec {
	if i := slices.IndexFunc(s.Attrs, func(a AttrSpec) bool { return a.Name == name }); i >= 0 {
		return &s.Attrs[i]
	}
	return nil
}

// Block returns the kind of nested block, or nil.
func (s *BlockSpec) Block(kind string) *BlockSpec {
	if i := slices.IndexFunc(s.Blocks, func(b *BlockSpec) bool { return b.Kind == kind }); i >= 0 {
		return s.Blocks[i]
	}
	return nil
}

// Schema describes a whole file: every block and attribute of the language. Callers must not change it.
func Schema() *BlockSpec { return fileSpec }

var fileSpec = &BlockSpec{Kind: "file", Blocks: []*BlockSpec{
	modelSpec, importSpec, constSpec, typeSpec, stateSpec, defSpec, actorSpec, actionSpec, invariantSpec, goalSpec,
	propertySpec, sourceSpec, clauseSpec, bridgeSpec, controlSpec, mitigationSpec, stageSpec, hypothesisSpec, profileSpec, trafficSpec,
}}

// Topics are the eleven checks, by layer.
var Topics = []string{
	"wire_format", "session", "identity", "capability", "credential", "delegation",
	"content", "consent", "audit", "composition", "fail_secure",
}

var (
	clausesAttr = AttrSpec{Name: "clauses", Form: References, Doc: "The clauses behind it."}
	topicAttr   = AttrSpec{Name: "check", Choices: Topics, Doc: "Which of the eleven checks it belongs to."}
	holdsAttr   = AttrSpec{Name: "holds", Form: Expression, Required: true, Doc: "The condition that must be true."}
	whenAttr    = AttrSpec{Name: "when", Form: Expression, Doc: "A condition, or a list of them, that the step needs."}
	writesAttr  = AttrSpec{Name: "writes", Form: Expression, Doc: "New values by place. All are computed from the old state."}
	threatAttr  = AttrSpec{Name: "threat", Form: TextTable, Choices: []string{"attack", "stage", "impact", "stride", "maestro", "owasp"}, Doc: "Its place in threat taxonomies."}
	classAttr   = AttrSpec{
		Name: "class", Choices: []string{"spec_mandated", "spec_recommended", "hardening", "completeness"},
		Doc: "How strongly the text backs it. By default, as strongly as its clauses allow.",
	}
)

var modelSpec = &BlockSpec{Kind: "model", Doc: "Names and describes the package.", Attrs: []AttrSpec{
	{Name: "title", Doc: "A name for people."},
	{Name: "protocol", Doc: "The protocol that is modelled."},
	{Name: "version", Doc: "The version of that protocol."},
	{Name: "not_applicable", Form: TextTable, Choices: Topics, Doc: "Checks that do not apply, each with the reason."},
}}

var importSpec = &BlockSpec{Kind: "import", Doc: "One private instance of another package.", Attrs: []AttrSpec{
	{Name: "from", Required: true, Doc: "A std/ name, or a path relative to this file."},
	{Name: "with", Form: Table, Doc: "Values for its constants."},
	{Name: "bridged", Form: Texts, Doc: "Its actions that happen only when a bridge calls them."},
	{Name: "free", Form: Texts, Doc: "In place of bridged: its only actions that happen by themselves."},
	{Name: "using", Form: TextTable, Doc: "Other packages for some of its own imports, by their labels."},
}}

var constSpec = &BlockSpec{Kind: "const", Doc: "An integer or bool that --set can change.", Attrs: []AttrSpec{
	{Name: "value", Form: Expression, Required: true, Doc: "The default."},
}}

var typeSpec = &BlockSpec{
	Kind: "type", Doc: "A finite type.", OneOf: []string{"ids", "ordered", "enum", "record", "is"},
	Attrs: []AttrSpec{
		{Name: "ids", Form: Expression, Doc: "So many identities, which can only be compared for equality."},
		{Name: "ordered", Form: Expression, Doc: "So many opaque values in an order."},
		{Name: "enum", Form: Texts, Doc: "The names of its values."},
		{Name: "record", Form: Table, Doc: "Its fields and their types."},
		{Name: "is", Form: Expression, Doc: "The type that this names."},
		{Name: "other", Doc: "The enum value that stands for unknown strings in traffic."},
	},
}

var stateSpec = &BlockSpec{Kind: "state", Doc: "A state variable.", OneOf: []string{"init", "init_any"}, Attrs: []AttrSpec{
	{Name: "type", Form: Expression, Required: true, Doc: "Its type."},
	{Name: "init", Form: Expression, Doc: "Its first value, or that of every entry of a map."},
	{Name: "init_any", Form: Expression, Doc: "A type or set with one value for each initial state."},
}}

var defSpec = &BlockSpec{Kind: "def", Doc: "A pure function, which may read state.", Attrs: []AttrSpec{
	{Name: "params", Form: Table, Doc: "Its parameters and their types."},
	{Name: "returns", Form: Expression, Doc: "The type of its value."},
	{Name: "value", Form: Expression, Required: true, Doc: "What it computes."},
}}

var actorSpec = &BlockSpec{Kind: "actor", Doc: "A principal that acts, or owns a control."}

var alsoSpec = &BlockSpec{Kind: "also", Label: Anonymous, Doc: "More writes, made only if a condition holds.", Attrs: []AttrSpec{
	{Name: "when", Form: Expression, Doc: "The condition for these writes. It never blocks the step."},
	writesAttr,
}}

var requireSpec = &BlockSpec{Kind: "require", Doc: "A guard that the text imposes.", Attrs: []AttrSpec{
	clausesAttr, holdsAttr,
	{Name: "racy", Form: Flag, Doc: "Messages that cross in flight can break it without anyone being at fault."},
	categoryAttr,
}}

var readingSpec = &BlockSpec{
	Kind: "reading", Label: Repeatable, Doc: "A guard and writes under one reading of an ambiguous clause.",
	Attrs:  []AttrSpec{{Name: "clause", Form: Reference, Required: true, Doc: "The ambiguous clause."}, whenAttr, writesAttr},
	Blocks: []*BlockSpec{alsoSpec},
}

var callSpec = &BlockSpec{Kind: "call", Label: Anonymous, Doc: "An imported action that happens in the same step.", Attrs: []AttrSpec{
	{Name: "action", Form: Reference, Required: true, Doc: "The imported action."},
	{Name: "args", Form: Table, Doc: "A value for each of its parameters."},
}}

var actionSpec = &BlockSpec{
	Kind: "action", Doc: "A kind of step.",
	Attrs: []AttrSpec{
		{Name: "kind", Choices: []string{"protocol", "environment", "adversary"}, Doc: "Who takes the step."},
		{Name: "actor", Form: Reference, Doc: "The principal that acts."},
		{Name: "trigger", Doc: "The message or event that it stands for."},
		clausesAttr,
		{Name: "needs", Form: References, Doc: "In a bridge, the rights that it uses."},
		{Name: "params", Form: Table, Doc: "Its parameters, each ranging over a type or a set."},
		{Name: "let", Form: Table, Doc: "Names for expressions."},
		whenAttr, writesAttr,
		{Name: "assume", Form: Expression, Doc: "A condition that narrows searches and generated traffic. Real traffic need not meet it."},
		{Name: "aside", Form: Flag, Doc: "It watches traffic beside the action that a message is, and takes no part in a search."},
	},
	Blocks: []*BlockSpec{requireSpec, alsoSpec, readingSpec, callSpec, observeSpec},
}

var invariantSpec = &BlockSpec{Kind: "invariant", Doc: "A condition that validates the model.", Attrs: []AttrSpec{holdsAttr, clausesAttr}}

var goalSpec = &BlockSpec{Kind: "goal", Doc: "Useful work that must be possible without the adversary.", Attrs: []AttrSpec{
	{Name: "reach", Form: Expression, Required: true, Doc: "The condition to reach."},
	{Name: "always", Form: Flag, Doc: "It must stay reachable from every state."},
	clausesAttr,
}}

var propertySpec = &BlockSpec{Kind: "property", Doc: "A security property.", Attrs: []AttrSpec{
	topicAttr, clausesAttr, classAttr, threatAttr,
	{Name: "obligation", Choices: []string{"boundary_risk", "contract_preservation"}, Doc: "In a composition, the kind of obligation."},
	holdsAttr,
}}

var sourceSpec = &BlockSpec{Kind: "source", Doc: "A pinned document.", OneOf: []string{"url", "path"}, Attrs: []AttrSpec{
	{Name: "kind", Choices: []string{"spec", "schema", "sdk", "example"}, Doc: "Its rank when sources disagree, highest first."},
	{Name: "url", Doc: "Where to download it."},
	{Name: "path", Doc: "Where it lies, relative to this file."},
	{Name: "page", Doc: "Where people read it."},
	{Name: "sha256", Doc: "The digest of the file; required with url."},
}}

var clauseSpec = &BlockSpec{Kind: "clause", Doc: "One rule of a source.", Attrs: []AttrSpec{
	{Name: "source", Form: Reference, Required: true, Doc: "The document."},
	{Name: "anchor", Doc: "The section."},
	{Name: "modality", Required: true, Choices: []string{"must", "should", "may", "not_specified"}, Doc: "Its strength. MUST NOT is must."},
	{Name: "actor", Form: Reference, Doc: "Whom it binds."},
	{Name: "summary", Doc: "The rule in your own words."},
	{Name: "span", Doc: "The digest of the normalised sentence."},
	{Name: "quote", Doc: "The sentence itself."},
	{Name: "readings", Form: Texts, Doc: "The ways to read it, if it is ambiguous."},
	{Name: "topic", Choices: topicAttr.Choices, Doc: "The kind of check that it bears on."},
	{Name: "contradicts", Form: References, Doc: "The clauses that say otherwise. The source of higher rank prevails."},
	{Name: "informal", Form: Flag, Doc: "The text states it without an RFC 2119 keyword."},
}}

var rightSpec = &BlockSpec{Kind: "right", Doc: "Something that a bridge may do to an import.", Attrs: []AttrSpec{
	{Name: "over", Choices: []string{"context", "credential", "tool", "consent", "delegation", "audit"}, Doc: "What kind of authority it is."},
	{Name: "reads", Form: References, Doc: "Imported state that it may read."},
	{Name: "writes", Form: References, Doc: "Imported state that it may read and write."},
	{Name: "exercises", Form: References, Doc: "Imported actions that it may call."},
}}

var bridgeSpec = &BlockSpec{
	Kind: "bridge", Doc: "A host that joins imports under a capability contract.", Blocks: []*BlockSpec{rightSpec, actionSpec},
}

var evidenceSpec = &BlockSpec{Kind: "evidence", Doc: "What is known about a control's enforcement.", Attrs: []AttrSpec{
	{Name: "level", Required: true, Choices: []string{"spec", "source", "behavioral", "chain"}, Doc: "How it was obtained, weakest first."},
	{Name: "target", Doc: "The implementation and its version."},
	{Name: "ref", Doc: "Where to find or reproduce it."},
}}

var controlSpec = &BlockSpec{
	Kind: "control", Doc: "Who answers for some properties.",
	Attrs: []AttrSpec{
		topicAttr,
		{Name: "properties", Form: References, Doc: "The properties that it is meant to keep."},
		clausesAttr,
		{Name: "policy", Doc: "The rule, in one sentence."},
		{Name: "owners", Form: References, Doc: "The actors that the text holds responsible."},
		{Name: "enforcement", Choices: []string{"absent", "partial", "enforced", "unknown"}, Doc: "Whether implementations enforce it."},
		{Name: "covers_threat", Form: Flag, Doc: "False if the rule exists but misses the threat."},
	},
	Blocks: []*BlockSpec{evidenceSpec},
}

var amendSpec = &BlockSpec{
	Kind: "amend", Label: Anonymous, Doc: "Guards and writes to add to an action.",
	Attrs:  []AttrSpec{{Name: "action", Form: Reference, Required: true, Doc: "The action to amend."}, whenAttr, writesAttr},
	Blocks: []*BlockSpec{alsoSpec},
}

var mitigationSpec = &BlockSpec{
	Kind: "mitigation", Doc: "A fix that is off unless --with names it.",
	Attrs: []AttrSpec{
		{Name: "control", Form: Reference, Doc: "The control that it implements."},
		{Name: "cost", Form: Expression, Doc: "What it costs, against 1 for revoking a right."},
	},
	Blocks: []*BlockSpec{amendSpec},
}
