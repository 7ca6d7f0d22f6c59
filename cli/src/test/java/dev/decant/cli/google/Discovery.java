package dev.decant.cli.google;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Holds requests to Google's own description of an API, which is in the corpus. Without a corpus it finds no fault. */
public final class Discovery {
    private static final Map<String, Discovery> READ = new ConcurrentHashMap<>();
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\+?(\\w+)}");

    private final JsonNode document;
    private final List<Route> routes = new ArrayList<>();

    private record Route(Pattern path, JsonNode method) {}

    private Discovery(String file) {
        Path path = Path.of(System.getenv().getOrDefault("DECANT_CORPUS", ""), "google-discovery", file);
        try {
            ObjectMapper json = new ObjectMapper();
            document = Files.exists(path) ? json.readTree(path.toFile()) : json.missingNode();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        addRoutes(document);
    }

    /** Takes a name such as {@code bigquery.v2.json}. */
    public static Discovery of(String file) {
        return READ.computeIfAbsent(file, Discovery::new);
    }

    /**
     * What is wrong with a request.
     *
     * @param path as it was sent, still encoded
     * @param body a missing node if there is none
     */
    public List<String> faultsOf(String verb, String path, Map<String, String> query, JsonNode body) {
        List<String> faults = new ArrayList<>();
        JsonNode method = routes.stream()
                .filter(route -> route.method().path("httpMethod").asText().equals(verb)
                        && route.path().matcher(path).matches())
                .map(Route::method)
                .findFirst()
                .orElse(null);
        if (method == null) {
            return document.isMissingNode() ? faults : List.of("no method is " + verb + " " + path);
        }
        query.forEach((name, value) -> {
            JsonNode own = method.path("parameters").path(name);
            checkParameter(
                    name,
                    value,
                    own.isMissingNode() ? document.path("parameters").path(name) : own,
                    faults);
        });
        method.path("parameters").properties().forEach(parameter -> {
            JsonNode rule = parameter.getValue();
            if (rule.path("required").asBoolean()
                    && rule.path("location").asText().equals("query")
                    && !query.containsKey(parameter.getKey())) {
                faults.add("the parameter " + parameter.getKey() + " is required");
            }
        });
        if (!body.isMissingNode()) {
            check("body", body, method.path("request"), faults);
        }
        return faults;
    }

    private void addRoutes(JsonNode resource) {
        for (JsonNode method : resource.path("methods")) {
            String path =
                    document.path("servicePath").asText() + method.path("path").asText();
            addRoute("/" + path, method);
            if (method.path("supportsMediaDownload").asBoolean()) {
                addRoute("/download/" + path, method);
            }
            method.at("/mediaUpload/protocols")
                    .forEach(protocol -> addRoute(protocol.path("path").asText(), method));
        }
        resource.path("resources").forEach(this::addRoutes);
    }

    private void addRoute(String template, JsonNode method) {
        String regex = PLACEHOLDER.matcher(template).replaceAll(name -> {
            String pattern = method.path("parameters")
                    .path(name.group(1))
                    .path("pattern")
                    .asText("^[^/]+$");
            return Matcher.quoteReplacement("(?:" + pattern.replaceAll("^\\^|\\$$", "") + ")");
        });
        routes.add(new Route(Pattern.compile(regex), method));
    }

    private static void checkParameter(String name, String value, JsonNode rule, List<String> faults) {
        String form = rule.path("type").asText().equals("boolean")
                ? "true|false"
                : rule.path("format").asText().contains("int") ? "-?\\d+" : "(?s).*";
        if (rule.isMissingNode() || !value.matches(form) || !isListed(value, rule)) {
            faults.add("the parameter " + name + " cannot be " + value);
        }
    }

    private void check(String where, JsonNode value, JsonNode declared, List<String> faults) {
        JsonNode rule = declared.has("$ref")
                ? document.path("schemas").path(declared.get("$ref").asText())
                : declared;
        boolean fits = switch (rule.path("type").asText()) {
            case "object" -> value.isObject();
            case "array" -> value.isArray();
            case "boolean" -> value.isBoolean();
            case "integer" -> value.isIntegralNumber();
            case "number" -> value.isNumber();
            case "string" ->
                value.isTextual()
                        && isListed(value.asText(), rule)
                        && (!rule.path("format").asText().endsWith("int64")
                                || value.asText().matches("-?\\d+"));
            default -> !rule.isMissingNode();
        };
        if (rule.isMissingNode() || !(fits || value.isNull())) {
            faults.add(where + " cannot be " + value);
        } else if (rule.has("items")) {
            value.forEach(item -> check(where + "[]", item, rule.get("items"), faults));
        } else if (!rule.path("type").asText().equals("any")) {
            value.properties().forEach(field -> {
                JsonNode named = rule.path("properties").path(field.getKey());
                JsonNode inner = named.isMissingNode() ? rule.path("additionalProperties") : named;
                check(where + "." + field.getKey(), field.getValue(), inner, faults);
            });
        }
    }

    private static boolean isListed(String value, JsonNode rule) {
        return !rule.has("enum")
                || rule.get("enum")
                        .valueStream()
                        .anyMatch(choice -> choice.asText().equals(value));
    }
}
