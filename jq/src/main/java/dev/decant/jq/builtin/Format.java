package dev.decant.jq.builtin;

import dev.decant.jq.eval.Frame;
import dev.decant.jq.eval.Node;
import dev.decant.jq.ops.RaisedError;
import dev.decant.jq.ops.Texts;
import dev.decant.json.ByteSink;
import dev.decant.json.JsonString;
import dev.decant.json.JsonWriter;
import dev.decant.json.Utf8;
import dev.decant.json.Value;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The {@code @name} formats, each of which appends a value to a buffer. */
enum Format {
    TEXT,
    JSON,
    CSV,
    TSV,
    HTML,
    URI,
    URID,
    SH,
    BASE64,
    BASE64D,
    BASE32,
    BASE32D;

    private static final String BASE32_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
    private static final String BASE64_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

    /** The node for {@code @name}; as in jq, an unknown name is an error only once it is run. */
    static Node node(String name) {
        Format format = named(name);
        if (format == CSV || format == TSV) {
            return new DelimitedLine(format == TSV);
        }
        return new Node() {
            @Override
            public Value eval(Frame frame, Value input) {
                if (format == null) {
                    throw unknown(name);
                }
                return format.apply(input, frame.session().scratch());
            }
        };
    }

    /** {@code format(name)}. */
    static Value applyNamed(Value input, Value name) {
        Format format = name instanceof JsonString ? named(name.toString()) : null;
        if (format == null) {
            throw unknown(name instanceof JsonString ? name.toString() : RaisedError.describe(name));
        }
        return format.apply(input, new ByteSink());
    }

    private static @Nullable Format named(String name) {
        for (Format format : values()) {
            if (format.name().toLowerCase(Locale.ROOT).equals(name)) {
                return format;
            }
        }
        return null;
    }

    private static RaisedError unknown(String name) {
        return new RaisedError(name + " is not a valid format");
    }

    private Value apply(Value input, ByteSink sink) {
        switch (this) {
            case TEXT -> {
                if (input instanceof JsonString text) {
                    return text.isUntyped() ? text.slice(text.start(), text.end()) : text;
                }
                Texts.appendText(input, sink);
            }
            case JSON -> new JsonWriter(sink).write(input);
            case CSV, TSV -> {
                return new DelimitedLine(this == TSV).format(input);
            }
            case SH -> Rows.shell(input, sink);
            case HTML -> Rows.escape(text(input), "<>&'\"\0", Rows.HTML_ESCAPES, sink);
            case URI -> percentEncode(text(input), sink);
            case URID -> percentDecode(text(input), sink);
            case BASE64 -> {
                return JsonString.of(Base64.getEncoder().encode(copy(text(input))));
            }
            case BASE32 -> encodeBase32(text(input), sink);
            case BASE64D -> {
                return Texts.repaired(decodeBase64(text(input), sink));
            }
            case BASE32D -> {
                return Texts.repaired(decode(text(input), BASE32_DIGITS, sink));
            }
        }
        return sink.toJsonString();
    }

    private static JsonString text(Value input) {
        return input instanceof JsonString text ? text : JsonString.of(input.toJson());
    }

    private static void percentEncode(JsonString text, ByteSink sink) {
        for (int at = text.start(); at < text.end(); at++) {
            int unit = text.bytes()[at];
            if (unit > 0
                    && (Character.isLetterOrDigit(unit) || unit == '-' || unit == '_' || unit == '.' || unit == '~')) {
                sink.append(unit);
            } else {
                sink.append('%')
                        .append("0123456789ABCDEF".charAt(unit >> 4 & 0xF))
                        .append("0123456789ABCDEF".charAt(unit & 0xF));
            }
        }
    }

    private static void percentDecode(JsonString text, ByteSink sink) {
        byte[] bytes = text.bytes();
        int at = text.start();
        while (at < text.end()) {
            if (bytes[at] != '%') {
                sink.append(bytes[at++]);
            } else if (at + 2 < text.end()
                    && HexFormat.isHexDigit(bytes[at + 1] & 0xFF)
                    && HexFormat.isHexDigit(bytes[at + 2] & 0xFF)) {
                sink.append(HexFormat.fromHexDigit(bytes[at + 1]) << 4 | HexFormat.fromHexDigit(bytes[at + 2]));
                at += 3;
            } else {
                break;
            }
        }
        if (at < text.end() || Utf8.firstInvalid(sink.bytes(), 0, sink.size()) >= 0) {
            throw RaisedError.about(text, "is not a valid uri encoding");
        }
    }

    private static byte[] copy(JsonString text) {
        return Arrays.copyOfRange(text.bytes(), text.start(), text.end());
    }

    private static void encodeBase32(JsonString text, ByteSink sink) {
        int pending = 0;
        int pendingBits = 0;
        for (int at = text.start(); at < text.end(); at++) {
            pending = pending << Byte.SIZE | (text.bytes()[at] & 0xFF);
            for (pendingBits += Byte.SIZE; pendingBits >= 5; pendingBits -= 5) {
                sink.append(BASE32_DIGITS.charAt(pending >> (pendingBits - 5) & 0x1F));
            }
        }
        if (pendingBits > 0) {
            sink.append(BASE32_DIGITS.charAt(pending << (5 - pendingBits) & 0x1F));
        }
        while (sink.size() % 8 != 0) {
            sink.append('=');
        }
    }

    private static byte[] decodeBase64(JsonString text, ByteSink sink) {
        try {
            return Base64.getDecoder().decode(copy(text));
        } catch (IllegalArgumentException irregular) {
            // jq accepts more than Java does, and has its own words for the rest.
            return decode(text, BASE64_DIGITS, sink);
        }
    }

    /** Reads digits up to the first padding, which may be missing. */
    private static byte[] decode(JsonString text, String digits, ByteSink sink) {
        int digitBits = Integer.numberOfTrailingZeros(digits.length());
        int pending = 0;
        int pendingBits = 0;
        for (int at = text.start(); at < text.end() && text.bytes()[at] != '='; at++) {
            int digit = digits.indexOf(text.bytes()[at] & 0xFF);
            if (digit < 0) {
                throw RaisedError.about(text, "is not valid base" + digits.length() + " data");
            }
            pending = pending << digitBits | digit;
            pendingBits += digitBits;
            if (pendingBits >= Byte.SIZE) {
                pendingBits -= Byte.SIZE;
                sink.append(pending >> pendingBits);
            }
        }
        if (pendingBits >= digitBits) {
            throw RaisedError.about(text, "trailing base" + digits.length() + " byte found");
        }
        return sink.toByteArray();
    }
}
