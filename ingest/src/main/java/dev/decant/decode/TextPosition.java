package dev.decant.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.json.Words;
import java.nio.charset.Charset;
import java.util.HexFormat;

/** Follows the line that decoding has reached, so that bad bytes can be placed. */
final class TextPosition {
    private final Place place;
    private final Charset encoding;
    private final boolean isMarked;
    private long lineFeeds;
    private long carriageReturns;

    TextPosition(Place place, Charset encoding, boolean isMarked) {
        this.place = place;
        this.encoding = encoding;
        this.isMarked = isMarked;
    }

    void advance(byte[] utf8, int from, int to) {
        lineFeeds += Words.count(utf8, from, to, '\n');
        if (lineFeeds == 0) {
            carriageReturns += Words.count(utf8, from, to, '\r');
        }
    }

    DecantException badBytes(byte[] bytes, int from, int to) {
        String shown =
                HexFormat.ofDelimiter(" ").withPrefix("0x").withUpperCase().formatHex(bytes, from, to);
        return DecantException.badData(
                place.at(1 + (lineFeeds > 0 ? lineFeeds : carriageReturns)),
                shown + " is not valid " + encoding.name(),
                isMarked
                        ? "the file's byte order mark, which overrides --encoding, says " + encoding.name()
                                + ": get an undamaged copy"
                        : "set --encoding to the encoding that the file was saved in");
    }

    DecantException isUtf8(byte[] character) {
        return DecantException.badData(
                place,
                "the text is UTF-8, so as " + encoding.name() + " its '" + new String(character, UTF_8)
                        + "' would become '" + new String(character, encoding).replaceAll("\\p{Cc}", "?") + "'",
                "leave --encoding out; if other inputs need it, load them in a run of their own");
    }
}
