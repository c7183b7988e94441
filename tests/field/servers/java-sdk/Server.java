import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.SyncResourceSpecification;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema.*;
import java.util.List;
import java.util.Map;

/** A server on the official Java SDK, which takes any string for a resource's URI. */
public class Server {
  static final String URI = "my notes.txt";

  public static void main(String[] args) {
    Map<String, Object> city = Map.of("type", "string", "description", "The city's name.");
    Tool forecast =
        Tool.builder("forecast", Map.of("type", "object", "properties", Map.of("city", city)))
            .description("The weather in a city.")
            .outputSchema(Map.of("type", "object", "properties", Map.of("city", city)))
            .build();
    SyncResourceSpecification notes =
        new SyncResourceSpecification(
            Resource.builder(URI, "notes").build(),
            (exchange, request) ->
                new ReadResourceResult(List.of(new TextResourceContents(URI, "text/plain", "A"))));

    McpServer.sync(new StdioServerTransportProvider(McpJsonDefaults.getMapper()))
        .serverInfo("java-sdk", "1.0.0")
        .toolCall(
            forecast,
            (exchange, request) ->
                CallToolResult.builder().structuredContent(request.arguments()).build())
        .resources(notes)
        .build();
  }
}
