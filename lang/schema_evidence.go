package lang

var stageSpec = &BlockSpec{Kind: "stage", Doc: "One link of an evidence chain, held as a state variable.", Attrs: []AttrSpec{
	{Name: "parent", Form: Expression, Doc: "The stage before it, or a list of them."},
	{Name: "fields", Form: Table, Required: true, Doc: "What it records."},
	{Name: "many", Form: Expression, Doc: "It is a list of at most so many records."},
	{Name: "may_be_empty", Form: Flag, Doc: "With many, an empty list counts as present."},
	{Name: "expected", Form: Expression, Doc: "When a chain of telemetry has to have it. By default, always."},
	{Name: "shared", Form: Flag, Doc: "Several chains may go on from one of its records. By default, only if it has no parent."},
	{Name: "independent", Form: Flag, Doc: "Its events must not come from the component that reported its parent."},
}}

var hypothesisSpec = &BlockSpec{Kind: "hypothesis", Doc: "A property over the stages of an evidence chain.", Attrs: []AttrSpec{
	threatAttr,
	{Name: "boundary", Form: References, Doc: "The stages between which trust is at stake."},
	{Name: "precondition", Form: Expression, Doc: "When it applies."},
	{Name: "invariant", Doc: "What should be true, in one sentence."},
	{Name: "evidence", Form: References, Required: true, Doc: "The stages, or their fields, that decide it."},
	{Name: "oracle", Form: Expression, Required: true, Doc: "The condition that must then be true."},
	topicAttr, clausesAttr, classAttr,
}}

var profileSpec = &BlockSpec{Kind: "profile", Doc: "What a deployment's telemetry records.", Attrs: []AttrSpec{
	{Name: "extends", Form: Reference, Doc: "A profile whose fields and links it has too."},
	{Name: "evidence", Form: References, Doc: "The stages, or their fields, that it records."},
	{Name: "links", Form: Texts, Choices: []string{"time", "trace", "parent", "action"}, Doc: "What ties its events together."},
}}
