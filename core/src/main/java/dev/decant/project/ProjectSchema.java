package dev.decant.project;

import dev.decant.error.Place;
import dev.decant.json.ByteSink;
import dev.decant.json.Json;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.JsonStyle;
import dev.decant.json.JsonWriter;
import dev.decant.json.Value;
import dev.decant.notice.Channel;
import dev.decant.options.MemoryOptions;
import dev.decant.options.TableOptions;
import picocli.CommandLine.Model.OptionSpec;

/** The JSON Schema of the project file, for editors. A table's keys come from the option classes. */
public final class ProjectSchema {
    private static final String FRAME = """
            {
              "$schema": "http://json-schema.org/draft-07/schema#",
              "title": "decant.yaml",
              "type": "object",
              "properties": {
                "vars": {
                  "description": "Values for ${name} in options, and for $name in jq and SQL. --var overrides them.",
                  "type": ["object", "null"],
                  "additionalProperties": {"$ref": "#/definitions/text"}
                },
                "to": {
                  "description": "Where every table lives that has no 'to' of its own. Default: the warehouse.",
                  "anyOf": [{"$ref": "#/definitions/list"}]
                },
                "tables": {
                  "description": "Tables by name or dataset.name. One with sql and no from is a model, as is each file under models/.",
                  "type": ["object", "null"],
                  "additionalProperties": {"$ref": "#/definitions/table"}
                },
                "filters": {
                  "description": "Controls of the dashboard by name. Charts read them as $name, or $name_from and $name_to.",
                  "type": ["object", "null"],
                  "additionalProperties": {"$ref": "#/definitions/filter"}
                },
                "charts": {
                  "description": "Charts by name, which decant chart NAME draws.",
                  "type": ["object", "null"],
                  "additionalProperties": {"$ref": "#/definitions/chart"}
                },
                "notify": {
                  "description": "Who is sent a message after a run.",
                  "anyOf": [{"$ref": "#/definitions/recipient"}, {"type": "array", "items": {"$ref": "#/definitions/recipient"}}]
                }
              },
              "patternProperties": {"^x-": {"description": "Ignored: a place for YAML anchors."}},
              "additionalProperties": false
            }
            """;
    private static final String DEFINITIONS = """
            {
              "text": {"type": ["string", "number", "boolean", "null"]},
              "placeholder": {"type": "string", "pattern": "\\\\$\\\\{"},
              "list": {"anyOf": [{"$ref": "#/definitions/text"}, {"type": "array", "items": {"$ref": "#/definitions/text"}}]},
              "pairs": {"anyOf": [{"$ref": "#/definitions/list"}, {"type": "object"}]}
            }
            """;
    private static final String RECIPIENT_KEYS = """
            {
              "when": {
                "description": "What to be told of. Default: failure.",
                "anyOf": [{"enum": ["loaded", "failure"]}, {"type": "array", "items": {"enum": ["loaded", "failure"]}}]
              },
              "tables": {"description": "The tables to be told of. Default: all.", "anyOf": [{"$ref": "#/definitions/list"}]}
            }
            """;

    private ProjectSchema() {}

    public static String json() {
        JsonObject definitions = object(DEFINITIONS)
                .merge(member("table", onlyKeys(tableKeys())))
                .merge(member("filter", onlyKeys(keysOf(new FilterKeys()))))
                .merge(member("chart", onlyKeys(keysOf(new DeclaredChart(Place.NOWHERE)))))
                .merge(member("recipient", onlyKeys(recipientKeys())));
        ByteSink text = new ByteSink();
        JsonObject frame = object(FRAME);
        JsonObject sections = ((JsonObject) frame.get(JsonString.of("properties"))).merge(keysOf(new MemoryOptions()));
        new JsonWriter(text, JsonStyle.PRETTY)
                .write(frame.merge(member("properties", sections)).merge(member("definitions", definitions)));
        return text + "\n";
    }

    private static JsonObject keysOf(Object options) {
        JsonObject keys = JsonObject.EMPTY;
        for (OptionKey key : OptionKey.allOf(options).values()) {
            keys = keys.merge(key(key.name(), description(key.option()), forms(key)));
        }
        return keys;
    }

    private static JsonObject tableKeys() {
        return key(TableReader.DESCRIPTION, "What the table holds, for people.", JsonArray.of(reference("text")))
                .merge(keysOf(new TableOptions()));
    }

    private static JsonObject recipientKeys() {
        JsonObject keys = JsonObject.EMPTY;
        for (Channel channel : Channel.installed().values()) {
            keys = keys.merge(key(channel.key(), channel.description(), JsonArray.of(reference("text"))));
        }
        return keys.merge(object(RECIPIENT_KEYS));
    }

    private static JsonObject key(String name, String description, JsonArray forms) {
        return member(name, member("description", JsonString.of(description)).merge(member("anyOf", forms)));
    }

    private static JsonObject onlyKeys(JsonObject keys) {
        return object("{\"type\": \"object\", \"additionalProperties\": false}").merge(member("properties", keys));
    }

    private static String description(OptionSpec option) {
        return String.join(" ", option.description()).replace("%%", "%");
    }

    private static JsonArray forms(OptionKey key) {
        Class<?> type = key.option().type();
        if (key.isSwitch() || type == int.class) {
            return JsonArray.of(
                    member("type", JsonString.of(key.isSwitch() ? "boolean" : "integer")), reference("placeholder"));
        }
        if (!key.choices().isEmpty()) {
            JsonArray words =
                    JsonArray.copyOf(key.choices().stream().map(JsonString::of).toList());
            return JsonArray.of(member("enum", words), reference("placeholder"));
        }
        return JsonArray.of(reference(key.takesPairs() ? "pairs" : key.option().isMultiValue() ? "list" : "text"));
    }

    private static JsonObject reference(String definition) {
        return member("$ref", JsonString.of("#/definitions/" + definition));
    }

    private static JsonObject member(String name, Value value) {
        return JsonObject.EMPTY.with(JsonString.of(name), value);
    }

    private static JsonObject object(String json) {
        return (JsonObject) Json.parse(json);
    }
}
