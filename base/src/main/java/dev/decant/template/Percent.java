package dev.decant.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.regex.Pattern;

/** The escapes of URLs. Unlike those of forms, they give a plus sign no meaning. */
public final class Percent {
    private static final Pattern STRAY = Pattern.compile("%(?!\\p{XDigit}{2})");

    private Percent() {}

    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("%7E", "~");
    }

    /** A stray percent sign stands for itself. */
    public static String decode(String text) {
        return URLDecoder.decode(STRAY.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
    }
}
