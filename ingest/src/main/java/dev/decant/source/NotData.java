package dev.decant.source;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Knows by their names the files that travel with data but are none. In doubt, a file is data. */
public final class NotData {
    private static final int MOST_NAMED = 20;

    private static final Set<String> EXTENSIONS = Set.of(
            "md",
            "markdown",
            "rst",
            "pdf",
            "doc",
            "docx",
            "odt",
            "rtf",
            "ppt",
            "pptx",
            "htm",
            "html",
            "css",
            "png",
            "jpg",
            "jpeg",
            "gif",
            "svg",
            "tif",
            "tiff",
            "bmp",
            "ico",
            "webp",
            "mp3",
            "mp4",
            "exe",
            "dll",
            "jar",
            "sh",
            "bat",
            "py",
            "ipynb",
            "jq",
            "md5",
            "sha1",
            "sha256",
            "sha512",
            "sig",
            "url",
            "lnk",
            "xsd");

    /** A {@code licenses.txt} or {@code license_plates.txt} may well be data, and a {@code readme.csv} too. */
    private static final Pattern PAPERWORK = Pattern.compile("(.*[ _.-])?(read[ _-]?me|l[eé]e?ame|leeme|lisez[ _-]?moi"
            + "|liesmich)([ _-][^.]*)?(\\.txt|\\.1st)?"
            + "|(licen[cs]e|licencia|copying|copyright|notice|changelog|(md5|sha\\d+)sums?)(\\.txt)?");

    private static final Set<String> SYSTEM_FILES = Set.of(".ds_store", "thumbs.db", "desktop.ini", "_success");

    private NotData() {}

    /** Whether it is a document, a picture, a program or the like. */
    public static boolean isDocument(String path) {
        String name = lastPart(path);
        int dot = name.lastIndexOf('.');
        return (dot > 0 && EXTENSIONS.contains(name.substring(dot + 1)))
                || PAPERWORK.matcher(name).matches();
    }

    /** Whether a system or program left it behind unasked. Such a file often bears the name of a real one. */
    public static boolean isLitter(String path) {
        String name = lastPart(path);
        return name.startsWith("._")
                || name.startsWith("~$")
                || (name.startsWith(".") && name.endsWith(".crc"))
                || SYSTEM_FILES.contains(name)
                || ("/" + path + "/").contains("/__MACOSX/");
    }

    /** Joins names for a message, and only counts those beyond what anyone would read. */
    public static String list(List<String> names) {
        String named = String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMED)));
        return names.size() > MOST_NAMED ? named + " and " + (names.size() - MOST_NAMED) + " more" : named;
    }

    private static String lastPart(String path) {
        return path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
    }
}
