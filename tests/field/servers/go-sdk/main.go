// A server on the official Go SDK, whose schemas are inferred from these types.
package main

import (
	"context"
	"log"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type Query struct {
	City string `json:"city" jsonschema:"The city's name."`
}

type Forecast struct {
	Issued   time.Time      `json:"issued"`
	Degrees  []float64      `json:"degrees"`
	Warnings []string       `json:"warnings"`
	Note     *string        `json:"note"`
	Counts   map[string]int `json:"counts,omitempty"`
}

type Entry struct {
	Key   string `json:"key" jsonschema:"The entry's name."`
	Value any    `json:"value"`
}

func forecast(context.Context, *mcp.CallToolRequest, Query) (*mcp.CallToolResult, Forecast, error) {
	return nil, Forecast{Issued: time.Now(), Degrees: []float64{18.5}}, nil
}

func store(context.Context, *mcp.CallToolRequest, Entry) (*mcp.CallToolResult, any, error) {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "Stored."}}}, nil, nil
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "go-sdk", Version: "1.0.0"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "forecast", Description: "The weather in a city."}, forecast)
	mcp.AddTool(server, &mcp.Tool{Name: "store", Description: "Stores any value."}, store)
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
