package web

import (
	"fmt"

	"postern/platforms/networks"
)

// initial is the letters that stand for a network.
func initial(name string) string {
	if network := networks.All.Find(name); network != nil {
		return network.Mark
	}
	return words(name)[:1]
}

// staticFile adds the networks' colours to the style sheet, since the pages allow no inline style.
func staticFile(path string) ([]byte, error) {
	content, err := files.ReadFile(path)
	if path == "static/style.css" {
		for _, network := range networks.All {
			content = fmt.Appendf(content, ".on-%s { --brand: %s; }\n", network.Name, network.Color)
		}
	}
	return content, err
}
