package dev.decant.connectors.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.json.Json;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.JsonSyntaxException;
import dev.decant.notice.Channel;
import dev.decant.report.Secrets;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** Sends the notice's text as an SMS, through the Twilio account that the environment names. */
public final class TwilioSms implements Channel {
    private static final String ACCOUNT = "TWILIO_ACCOUNT_SID";
    private static final String TOKEN = "TWILIO_AUTH_TOKEN";
    private static final String FROM = "TWILIO_FROM";
    private static final String API = "TWILIO_API_URL";
    private static final int LONGEST_BODY = 1600;

    @Override
    public String key() {
        return "sms";
    }

    @Override
    public String description() {
        return "A phone number such as +14155550123. Twilio sends to it, given " + ACCOUNT + ", " + TOKEN + " and "
                + FROM + ".";
    }

    @Override
    public Sender to(String address, Map<String, String> environment, Secrets secrets) {
        String number = address.replaceAll("[ ().-]", "");
        if (!number.matches("\\+\\d{5,15}")) {
            throw DecantException.usage(
                    "this is not a phone number with its country code", "write it as in +14155550123");
        }
        if (!secrets.redact(address).equals(address)) {
            // Twilio's errors repeat the number as it was sent.
            secrets.addPassword(number);
        }
        Endpoint endpoint = endpoint(environment, secrets);
        String from = setting(environment, FROM, secrets);
        String sender = from.matches("MG\\p{XDigit}{32}") ? "MessagingServiceSid" : "From";
        return notice -> {
            String form = "To=" + encode(number) + "&" + sender + "=" + encode(from) + "&Body="
                    + encode(notice.text(LONGEST_BODY));
            Endpoint.Answer answer = endpoint.post("application/x-www-form-urlencoded", form);
            answer.requireSuccess(
                    complaint(answer.body()), "check the number, " + ACCOUNT + ", " + TOKEN + " and " + FROM);
        };
    }

    private static Endpoint endpoint(Map<String, String> environment, Secrets secrets) {
        List<String> unset = List.of(ACCOUNT, TOKEN, FROM).stream()
                .filter(name -> environment.getOrDefault(name, "").isBlank())
                .toList();
        if (!unset.isEmpty()) {
            throw DecantException.usage(
                    "the environment lacks " + String.join(", ", unset), "export them from your Twilio account");
        }
        String account = setting(environment, ACCOUNT, secrets);
        String credentials = Base64.getEncoder()
                .encodeToString((account + ":" + setting(environment, TOKEN, secrets)).getBytes(UTF_8));
        secrets.addPassword(credentials);
        String api = environment.getOrDefault(API, "https://api.twilio.com").replaceFirst("/$", "");
        return new Endpoint(
                api + "/2010-04-01/Accounts/" + encode(account) + "/Messages.json",
                Map.of("Authorization", "Basic " + credentials),
                Endpoint.InDoubt.GIVE_UP,
                environment,
                secrets);
    }

    private static String setting(Map<String, String> environment, String name, Secrets secrets) {
        String value = environment.getOrDefault(name, "").strip();
        secrets.addEnvironment(name, value);
        return value;
    }

    private static String complaint(String body) {
        try {
            return Json.parse(body) instanceof JsonObject error && error.get("message") instanceof JsonString message
                    ? message.toString()
                    : "";
        } catch (JsonSyntaxException e) {
            return "";
        }
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
