// Reads {templates, contexts}, and writes each template's renderings, or null if its engine refuses it.
package main

import (
	"encoding/json"
	"os"
	"strings"
	"text/template"
)

func render(source string, contexts []map[string]any) (pages []string) {
	compiled, err := template.New("").Parse(source)
	for _, context := range contexts {
		var page strings.Builder
		if err != nil || compiled.Execute(&page, context) != nil {
			return nil
		}
		pages = append(pages, page.String())
	}
	return pages
}

func main() {
	var job struct {
		Templates []string
		Contexts  []map[string]any
	}
	if err := json.NewDecoder(os.Stdin).Decode(&job); err != nil {
		panic(err)
	}
	renderings := [][]string{}
	for _, source := range job.Templates {
		renderings = append(renderings, render(source, job.Contexts))
	}
	json.NewEncoder(os.Stdout).Encode(renderings)
}
