package dev.decant.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The secrets that one command has met. Whatever is shown or stored passes through {@link #redact}. Safe for use by
 * several threads.
 */
public final class Secrets {
    /** Hiding anything shorter would garble line numbers and words, and give the value away by doing so. */
    private static final int SHORTEST_SECRET = 4;

    private final Map<String, String> labelsBySecret = new HashMap<>();
    private List<String> labels = List.of();
    private Pattern anySecret = Pattern.compile("(?!)");

    /** Hides the value of an environment variable behind {@code ${env.NAME}}, which outlives a rotated key. */
    public void addEnvironment(String name, String value) {
        add(value, "${env." + name + "}");
    }

    /** Hides a password. */
    public void addPassword(String password) {
        add(password, UrlPasswords.HIDDEN);
    }

    /** Returns the text without any known secret, however it is URL-encoded, and without the password of any URL. */
    public synchronized String redact(String text) {
        String redacted = labels.isEmpty()
                ? text
                : anySecret.matcher(text).replaceAll(match -> Matcher.quoteReplacement(labelOf(match)));
        return UrlPasswords.remove(redacted);
    }

    /** The same for a URL alone, which gives the name of an input. */
    public String redactUrl(String url) {
        return UrlPasswords.removeFromUrl(redact(url));
    }

    private synchronized void add(String value, String label) {
        String secret = value.strip();
        if (secret.length() < SHORTEST_SECRET || labelsBySecret.putIfAbsent(secret, label) != null) {
            return;
        }
        // A label stands for itself, so that text may be redacted twice.
        labelsBySecret.put(label, label);
        // Longest first, so that a secret which starts with another is hidden whole.
        List<String> secrets = labelsBySecret.keySet().stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        labels = secrets.stream().map(labelsBySecret::get).toList();
        anySecret = Pattern.compile(
                String.join("|", secrets.stream().map(Secrets::inAnyEncoding).toList()));
    }

    private String labelOf(MatchResult match) {
        int group = 1;
        while (match.start(group) < 0) {
            group++;
        }
        return labels.get(group - 1);
    }

    /** Encoders disagree on which characters to escape, so each character may come either way. */
    private static String inAnyEncoding(String secret) {
        StringBuilder regex = new StringBuilder("(");
        secret.codePoints().mapToObj(Character::toString).forEach(character -> {
            if (character.matches("[A-Za-z0-9]")) {
                regex.append(character);
            } else {
                String encoded = HexFormat.of().withPrefix("%").formatHex(character.getBytes(UTF_8));
                regex.append("(?:(?i:").append(encoded).append(")|\\\\?").append(Pattern.quote(character));
                regex.append(character.equals(" ") ? "|\\+)" : ")");
            }
        });
        return regex.append(')').toString();
    }
}
