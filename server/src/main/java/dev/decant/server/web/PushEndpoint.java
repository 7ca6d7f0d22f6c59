package dev.decant.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.json.Json;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import dev.decant.serve.ServerContext;
import dev.decant.server.trigger.Triggers;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Takes Pub/Sub's pushes. A message only says when to look: what is loaded comes from the project file. */
final class PushEndpoint {
    static final String PATH = "/pubsub";

    private static final int REMEMBERED = 10_000;

    private final ServerContext context;
    private final Triggers triggers;
    private final Set<String> seen = new LinkedHashSet<>();

    PushEndpoint(ServerContext context, Triggers triggers) {
        this.context = context;
        this.triggers = triggers;
    }

    /** It answers before the run, since Pub/Sub waits only ten seconds. */
    void accept(Context request) {
        Value message = member(parse(request.body()), "message");
        if (!(message instanceof JsonObject)) {
            throw new HttpResponseException(
                    400, "This is not a Pub/Sub push: it has no message. Turn payload unwrapping off.");
        }
        Value attributes = member(message, "attributes");
        String event = text(attributes, "eventType");
        if (text(attributes, "bucketId").isEmpty()) {
            String id = text(message, "messageId");
            if (id.isEmpty() || isNew(id)) {
                runNamedIn(text(message, "data"));
            }
        } else if (event.equals("OBJECT_FINALIZE")) {
            String address = "gs://" + text(attributes, "bucketId") + "/" + text(attributes, "objectId");
            if (isNew(address + "#" + text(attributes, "objectGeneration"))) {
                triggers.arrived(address);
            }
        }
        request.status(204);
    }

    /** A message that can never work is reported and acknowledged, or Pub/Sub would send it for days. */
    private void runNamedIn(String data) {
        try {
            String body = new String(Base64.getDecoder().decode(data), UTF_8).strip();
            List<String> names = Stream.of(body.split("[\\s,]+"))
                    .filter(name -> !name.isEmpty() && !body.equals("{}"))
                    .toList();
            triggers.pushed(names);
        } catch (DecantException | IllegalArgumentException e) {
            String reason = e instanceof DecantException error ? error.reason() : "its data is not base64";
            context.errors()
                    .accept(DecantException.usage(
                            "a Pub/Sub message was ignored: " + reason,
                            "its body must be the names of tables, or {} for all"));
        }
    }

    private synchronized boolean isNew(String key) {
        if (seen.size() > REMEMBERED) {
            seen.remove(seen.iterator().next());
        }
        return seen.add(key);
    }

    private static Value parse(String body) {
        try {
            return Json.parse(body);
        } catch (RuntimeException e) {
            throw new HttpResponseException(400, "This is not a Pub/Sub push: it is not JSON.");
        }
    }

    private static Value member(Value object, String key) {
        return object instanceof JsonObject members ? members.get(key) : Value.NULL;
    }

    private static String text(Value object, String key) {
        return member(object, key) instanceof JsonString text ? text.toString() : "";
    }
}
