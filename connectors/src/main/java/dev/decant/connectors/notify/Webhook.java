package dev.decant.connectors.notify;

import dev.decant.json.JsonArray;
import dev.decant.json.JsonNumber;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.Keys;
import dev.decant.notice.Channel;
import dev.decant.notice.Notice;
import dev.decant.report.Secrets;
import java.util.List;
import java.util.Map;

/** Posts the whole notice as JSON. */
public final class Webhook implements Channel {
    @Override
    public String key() {
        return "webhook";
    }

    @Override
    public String description() {
        return "A URL to which the run's outcome is posted as JSON.";
    }

    @Override
    public Sender to(String address, Map<String, String> environment, Secrets secrets) {
        Endpoint endpoint = new Endpoint(address, Map.of(), Endpoint.InDoubt.SEND_AGAIN, environment, secrets);
        // An error page often repeats the path, and with it the token, so the answer's body is not shown.
        return notice -> endpoint.post("application/json", json(notice).toJson())
                .requireSuccess("", "check the URL, and the log of the service behind it");
    }

    private static JsonObject json(Notice notice) {
        return JsonObject.of(
                Keys.of(List.of("id", "event", "project", "time", "text", "tables")),
                JsonString.of(notice.id()),
                JsonString.of(notice.event().toString()),
                JsonString.of(notice.project()),
                JsonString.of(notice.time().toString()),
                JsonString.of(notice.text()),
                JsonArray.copyOf(notice.tables().stream().map(Webhook::json).toList()));
    }

    private static JsonObject json(Notice.Entry table) {
        return JsonObject.of(
                Keys.of(List.of("table", "result", "inputs", "rows", "rejects", "text")),
                JsonString.of(table.table()),
                JsonString.of(table.result()),
                JsonNumber.exact(table.inputs()),
                JsonNumber.exact(table.rows()),
                JsonNumber.exact(table.rejects()),
                JsonString.of(table.sentence()));
    }
}
