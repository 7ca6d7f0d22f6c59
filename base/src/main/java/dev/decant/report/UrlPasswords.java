package dev.decant.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the credentials in URLs: {@code user:password@host}, and each parameter whose name suggests one. Inputs are
 * recorded under the names that come out of here, so how a value is hidden is a stored format.
 */
public final class UrlPasswords {
    /** Stands for a value that is left out. */
    public static final String HIDDEN = "***";

    private static final Pattern WEB = Pattern.compile("(?i)\\s*(https?://|\\$\\{env\\.)");
    private static final Pattern AFTER_USER = Pattern.compile("(://[^/?#:\\s]*+):([^/?#\\s]*)@");
    private static final Pattern AS_PARAMETER = Pattern.compile("([?&]password=)([^&#\\s]+)", Pattern.CASE_INSENSITIVE);
    /** A server that gets no cookies writes a new one into the path of each link. */
    private static final Pattern SESSION =
            Pattern.compile("(?i)(;(?:[a-z]*sess(?:ion)?_?id|sid)=)([\\w%.!+~=-]*[\\w=])");

    private static final Pattern NAME = Pattern.compile("[?&;]([^?&;=#/{\\s]++)=");
    private static final Pattern PUNCTUATION = Pattern.compile("%\\p{XDigit}{2}|[^A-Za-z0-9]");

    /** These two are matched against the end of a name in lower case, without its punctuation. */
    private static final Pattern PASSWORD = Pattern.compile("(password|passwd|passphrase|pwd|pswd)\\d*$");

    private static final Pattern KEY = Pattern.compile(
            "(key|token|secret|signature|credentials?|auth|authorization"
                    + "|pass|pw|psw|(pass|access|auth|api|app)code|(app|application|client|key|session|sess)id|jwt|hmac|bearer|^sig|^sas)\\d*$");

    /** In a sentence, a value ends where the URL may. One that is hidden already starts with * or $. */
    private static final Pattern KEY_IN_TEXT = Pattern.compile("[^&#\\s*$][^&#\\s!'\",;)]*");

    private static final Pattern PASSWORD_IN_TEXT = Pattern.compile("(?!\\*{3}|\\$\\{env\\.)[^&#\\s]+");
    private static final Pattern WHOLE_VALUE =
            Pattern.compile("(?!\\$\\{env\\.|\\*{3}(\\p{XDigit}{12})?(?![^&#]))[^&#]+");

    private UrlPasswords() {}

    /** Returns the passwords that a text gives as {@code user:password@} or {@code password=}, as they are written. */
    public static List<String> in(String text) {
        return List.of(AFTER_USER, AS_PARAMETER).stream()
                .flatMap(pattern -> pattern.matcher(text).results())
                .map(match -> match.group(2))
                .toList();
    }

    /** Returns the values of a URL's credential parameters, as they are written. */
    public static List<String> keysIn(String url) {
        List<String> values = new ArrayList<>();
        SESSION.matcher(url)
                .results()
                .filter(session -> isInPath(url, session))
                .forEach(session -> values.add(session.group(2)));
        replace(url, WHOLE_VALUE, WHOLE_VALUE, (value, isPassword) -> {
            values.add(value);
            return value;
        });
        return values;
    }

    /** Returns a text, such as a message, without the credentials of the URLs in it. */
    public static String remove(String text) {
        return text.contains("://") ? removeFromText(text) : text;
    }

    /**
     * The same for the name of a web address, whose values may hold any character. It makes no difference if
     * {@link #remove} came first. Other names stay, since a question mark starts no query in them.
     */
    public static String removeFromUrl(String url) {
        return WEB.matcher(url).lookingAt()
                ? replace(removeFromText(url), WHOLE_VALUE, WHOLE_VALUE, UrlPasswords::hide)
                : url;
    }

    private static String removeFromText(String text) {
        String sessionless =
                SESSION.matcher(text).replaceAll(session -> isInPath(text, session) ? "$1" + HIDDEN : "$0");
        return replace(
                AFTER_USER.matcher(sessionless).replaceAll("$1@"), KEY_IN_TEXT, PASSWORD_IN_TEXT, UrlPasswords::hide);
    }

    private static boolean isInPath(String text, MatchResult parameter) {
        int url = text.lastIndexOf("://", parameter.start());
        return text.lastIndexOf('?', parameter.start()) <= url;
    }

    private static String replace(
            String text, Pattern key, Pattern password, BiFunction<String, Boolean, String> replacement) {
        StringBuilder result = new StringBuilder();
        Matcher parameter = NAME.matcher(text);
        int query = text.indexOf('?');
        int copied = 0;
        for (int from = 0; parameter.find(from); from = Math.max(copied, parameter.end())) {
            // Some servers separate parameters with semicolons. Before the query, one is part of a file's name.
            if (text.charAt(parameter.start()) == ';' && (query < 0 || parameter.start() < query)) {
                continue;
            }
            String name = PUNCTUATION.matcher(parameter.group(1)).replaceAll("").toLowerCase(Locale.ROOT);
            boolean isPassword = PASSWORD.matcher(name).find();
            Matcher value = (isPassword ? password : key).matcher(text).region(parameter.end(), text.length());
            if ((isPassword || KEY.matcher(name).find()) && value.lookingAt()) {
                result.append(text, copied, value.start()).append(replacement.apply(value.group(), isPassword));
                copied = value.end();
            }
        }
        return result.append(text, copied, text.length()).toString();
    }

    /**
     * Two URLs that differ only in a key may be two inputs, and so must keep two names. A password chooses no data, and
     * could be guessed from its hash.
     */
    private static String hide(String value, boolean isPassword) {
        return isPassword
                ? HIDDEN
                : HIDDEN
                        + UUID.nameUUIDFromBytes(value.getBytes(UTF_8))
                                .toString()
                                .substring(24);
    }
}
