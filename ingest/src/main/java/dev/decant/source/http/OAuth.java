package dev.decant.source.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.error.Spelling;
import dev.decant.report.UrlPasswords;
import dev.decant.template.Placement;
import dev.decant.template.Rendered;
import dev.decant.template.Template;
import dev.decant.template.Variables;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The {@code oauth} option with its placeholders filled in. What was not given is empty.
 *
 * @param secretInBody whether the client names itself in the request's form, rather than by basic authentication
 */
public record OAuth(
        Rendered tokenUrl,
        String clientId,
        String clientSecret,
        String scope,
        String audience,
        String refreshToken,
        boolean secretInBody) {
    /** The keys that the option takes. */
    public static final List<String> KEYS =
            List.of("token-url", "client-id", "client-secret", "scope", "refresh-token", "audience", "client-auth");

    /** Refuses keys that are unknown or lacking. It needs no secret. */
    public static void validate(Map<String, String> settings) {
        for (String key : settings.keySet()) {
            if (!KEYS.contains(key)) {
                throw DecantException.usage(
                        "oauth has no key '" + key + "'",
                        Spelling.closest(key, KEYS)
                                .map(closest -> "did you mean " + closest + "?")
                                .orElse("its keys are " + String.join(", ", KEYS)));
            }
        }
        if (!settings.containsKey("token-url")
                || !settings.containsKey("client-id")
                || !(settings.containsKey("client-secret") || settings.containsKey("refresh-token"))) {
            throw DecantException.usage(
                    "oauth needs a token-url, a client-id, and a client-secret or a refresh-token",
                    "add what is lacking");
        }
        if (!settings.getOrDefault("client-auth", "basic").matches("basic|body")) {
            throw DecantException.usage("oauth's client-auth is neither basic nor body", "write one of them");
        }
    }

    /** Reads the option, and tells the variables' secrets of its own. */
    public static OAuth of(Map<String, String> settings, Variables variables) {
        validate(settings);
        UnaryOperator<String> text = key -> Template.parse(settings.getOrDefault(key, ""))
                .render(variables, Placement.TEXT)
                .text()
                .strip();
        Rendered url = Template.parse(settings.getOrDefault("token-url", "")).render(variables, Placement.LOCATION);
        OAuth client = new OAuth(
                new Rendered(url.text(), UrlPasswords.removeFromUrl(url.name())),
                text.apply("client-id"),
                text.apply("client-secret"),
                text.apply("scope"),
                text.apply("audience"),
                text.apply("refresh-token"),
                text.apply("client-auth").equals("body"));
        if (settings.containsKey("refresh-token") && client.refreshToken.isEmpty()) {
            throw DecantException.usage("oauth's refresh-token is empty", "set it, or remove the key");
        }
        variables.secrets().addPassword(client.clientSecret);
        variables.secrets().addPassword(client.refreshToken);
        byte[] basic = (client.clientId + ":" + client.clientSecret).getBytes(UTF_8);
        variables.secrets().addPassword(Base64.getEncoder().encodeToString(basic));
        return client;
    }

    @Override
    public String toString() {
        return tokenUrl.name();
    }
}
