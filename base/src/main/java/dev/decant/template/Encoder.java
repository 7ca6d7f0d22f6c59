package dev.decant.template;

import dev.decant.error.DecantException;
import dev.decant.json.JsonString;
import dev.decant.report.UrlPasswords;
import dev.decant.template.Piece.Kind;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Joins the pieces of a template, encoding each value for the place where it lands. */
final class Encoder {
    /** The group is all that follows the host. */
    private static final Pattern URL = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+://[^/?#]*(.*)", Pattern.DOTALL);

    private static final Pattern REACHES_HOST = Pattern.compile("[^/?#]*@");
    private static final Pattern REGEX_OPERATOR = Pattern.compile("[\\\\.\\[\\]{}()*+?^$|]");
    private static final Pattern GLOB_OPERATOR = Pattern.compile("[\\\\\\[\\]{}*?]");

    private static final Pattern JSON_SCALAR =
            Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?|true|false|null");

    private Encoder() {}

    static Rendered encode(List<Piece> pieces, Placement placement, Variables variables) {
        StringBuilder text = new StringBuilder();
        StringBuilder name = new StringBuilder();
        for (int index = 0; index < pieces.size(); index++) {
            Piece piece = pieces.get(index);
            String label = piece.kind() == Kind.SECRET ? "${env." + piece.text() + "}" : "";
            if (!label.isEmpty()) {
                piece = new Piece(Kind.SECRET, variables.environment(piece.text()));
            }
            boolean isLiteral = piece.kind() == Kind.LITERAL;
            String encoded = switch (placement) {
                case LOCATION ->
                    isLiteral ? piece.text() : inLocation(text, piece, pieces.subList(index, pieces.size()));
                case QUERY -> Percent.encode(piece.text());
                case HEADER -> inHeader(piece.text(), label);
                case REGEX -> isLiteral ? piece.text() : escape(REGEX_OPERATOR, piece.text());
                case GLOB -> isLiteral ? piece.text() : escape(GLOB_OPERATOR, piece.text());
                case JSON -> isLiteral ? piece.text() : inJson(text, piece.text());
                case TEXT -> piece.text();
            };
            text.append(encoded);
            name.append(label.isEmpty() ? encoded : placement == Placement.JSON ? inJson(name, label) : label);
        }
        for (String password : UrlPasswords.in(text.toString())) {
            variables.secrets().addPassword(Percent.decode(password));
        }
        return new Rendered(text.toString(), UrlPasswords.remove(name.toString()));
    }

    private static String escape(Pattern operator, String value) {
        return operator.matcher(value).replaceAll("\\\\$0");
    }

    private static String inLocation(CharSequence before, Piece piece, List<Piece> remaining) {
        Matcher url = URL.matcher(before);
        if (!url.matches()) {
            return piece.text();
        }
        String afterHost = url.group(1);
        if (afterHost.isEmpty()) {
            return isUserOrPassword(remaining) ? Percent.encode(piece.text()) : inHost(piece);
        }
        if (afterHost.contains("?") || afterHost.contains("#")) {
            return Percent.encode(piece.text());
        }
        if (piece.kind() == Kind.VALUE && piece.text().equals("..")) {
            throw DecantException.usage("the value .. would lead out of its place in the URL", "remove it from each");
        }
        return piece.kind() == Kind.VARIABLE ? inPath(piece.text()) : Percent.encode(piece.text());
    }

    private static boolean isUserOrPassword(List<Piece> remaining) {
        StringBuilder following = new StringBuilder();
        remaining.stream()
                .filter(piece -> piece.kind() == Kind.LITERAL)
                .map(Piece::text)
                .forEach(following::append);
        return REACHES_HOST.matcher(following).lookingAt();
    }

    /** A host may bring its port, and a variable also its user and the start of the path. */
    private static String inHost(Piece piece) {
        if (piece.kind() == Kind.VALUE) {
            return Percent.encode(piece.text()).replace("%3A", ":");
        }
        int pathStart = (piece.text() + "/").indexOf('/');
        return piece.text().substring(0, pathStart) + inPath(piece.text().substring(pathStart));
    }

    private static String inPath(String path) {
        return Percent.encode(path).replace("%2F", "/");
    }

    private static String inHeader(String value, String label) {
        if (value.chars().anyMatch(character -> character != '\t' && Character.isISOControl(character))) {
            String culprit = label.isEmpty() ? "a header's value" : label;
            throw DecantException.usage(
                    culprit + " holds a line break or another control character, which a header cannot carry",
                    "remove it");
        }
        return value;
    }

    private static String inJson(CharSequence before, String value) {
        boolean inString = false;
        for (int at = 0; at < before.length(); at += before.charAt(at) == '\\' ? 2 : 1) {
            inString ^= before.charAt(at) == '"';
        }
        String quoted = JsonString.of(value).toJson();
        if (inString) {
            return quoted.substring(1, quoted.length() - 1);
        }
        return JSON_SCALAR.matcher(value).matches() ? value : quoted;
    }
}
