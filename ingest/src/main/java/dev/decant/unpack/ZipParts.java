package dev.decant.unpack;

import dev.decant.error.Place;
import dev.decant.options.UnpackOptions;
import dev.decant.report.Reporter;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** A document that is a zip of parts, as a workbook is. A part that is read to its end has its checksum verified. */
public final class ZipParts implements Closeable {
    private final CorruptInput damage;
    private final ZipArchive zip;
    private final Map<String, Archive.Member> parts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public ZipParts(Path file, Place place) {
        Meter meter = new Meter(place, -1, new UnpackOptions(), Reporter.SILENT);
        damage = new CorruptInput(place, Signature.ZIP);
        zip = damage.guard(() -> new ZipArchive(new ArchiveFile(file, place, meter, false)));
        for (Archive.Member part = zip.next(); part != null; part = zip.next()) {
            parts.put(part.name().replace('\\', '/'), part);
        }
    }

    public boolean has(String name) {
        return parts.containsKey(name);
    }

    public InputStream open(String name) throws IOException {
        Archive.Member part = parts.get(name);
        if (part == null) {
            throw new IOException("it has no " + name);
        }
        return new ReadAhead(damage.guardStream(part.content()));
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
