package sources

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// readSchema takes the descriptions in JSON or YAML as prose. Each object is a section, and its anchor is its JSON pointer.
func (d *Document) readSchema(content string) error {
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(asYAML(content)), &root); err != nil {
		return fmt.Errorf("it is neither JSON nor YAML: %w", err)
	}
	for _, node := range root.Content {
		if err := d.readNode(node, "", 1); err != nil {
			return err
		}
	}
	return nil
}

var jsonEscape = regexp.MustCompile(`(?i)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|\\.`)

// asYAML rewrites the two escapes of JSON that YAML lacks.
func asYAML(content string) string {
	if !strings.HasPrefix(strings.TrimSpace(content), "{") {
		return content
	}
	return jsonEscape.ReplaceAllStringFunc(content, func(escape string) string {
		var plain string
		if (escape == `\/` || len(escape) > 2) && json.Unmarshal([]byte(`"`+escape+`"`), &plain) == nil {
			return plain
		}
		return escape
	})
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

func (d *Document) readNode(node *yaml.Node, pointer string, level int) error {
	if node.Kind != yaml.MappingNode && node.Kind != yaml.SequenceNode {
		return nil
	}
	if level > maxNesting || len(pointer) > maxLeadIn {
		return fmt.Errorf("line %d is nested too deeply", node.Line)
	}
	if pointer != "" {
		d.addHeading(level, pointer, pointer)
	}
	keys, values := members(node)
	for i, value := range values {
		if key := keys[i]; value.Kind == yaml.ScalarNode && (key == "description" || key == "summary" || key == "$comment") {
			for paragraph := range strings.SplitSeq(value.Value, "\n\n") {
				d.addParagraph([]line{{value.Line, paragraph}}, nil)
			}
		}
	}
	for i, value := range values {
		if err := d.readNode(value, pointer+"/"+pointerEscapes.Replace(keys[i]), level+1); err != nil {
			return err
		}
	}
	return nil
}

func members(node *yaml.Node) (keys []string, values []*yaml.Node) {
	for i, child := range node.Content {
		switch {
		case node.Kind == yaml.SequenceNode:
			keys, values = append(keys, strconv.Itoa(i)), append(values, child)
		case i%2 == 1:
			keys, values = append(keys, node.Content[i-1].Value), append(values, child)
		}
	}
	return keys, values
}
