package dev.decant.connectors.notify;

import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.Keys;
import dev.decant.json.Value;
import dev.decant.notice.Channel;
import dev.decant.notice.Notice;
import dev.decant.report.Secrets;
import java.util.List;
import java.util.Map;

/** Posts the notice's text to an incoming webhook of Slack. */
public final class Slack implements Channel {
    /** Slack splits or cuts longer messages. */
    private static final int LONGEST_TEXT = 4000;

    @Override
    public String key() {
        return "slack";
    }

    @Override
    public String description() {
        return "The URL of a Slack incoming webhook.";
    }

    @Override
    public Sender to(String address, Map<String, String> environment, Secrets secrets) {
        Endpoint endpoint = new Endpoint(address, Map.of(), Endpoint.InDoubt.SEND_AGAIN, environment, secrets);
        return notice -> {
            Endpoint.Answer answer =
                    endpoint.post("application/json", json(notice).toJson());
            String code = answer.body().strip();
            answer.requireSuccess(
                    code.matches("[a-z_]{1,60}") ? code : "", "check that the webhook and its channel still exist");
        };
    }

    /** Errors quote the data, which must not mention a channel, become a link, or make Slack fetch one. */
    private static JsonObject json(Notice notice) {
        String text = notice.text(LONGEST_TEXT)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
        return JsonObject.of(
                Keys.of(List.of("text", "mrkdwn", "unfurl_links", "unfurl_media")),
                JsonString.of(text),
                Value.FALSE,
                Value.FALSE,
                Value.FALSE);
    }
}
