package dev.decant.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.SplittableRandom;
import java.util.zip.GZIPOutputStream;

/** Invented W3C logs of a web site, one gzipped file a day. A few visitors make many of the requests. */
public final class WebLogs {
    private static final String DIRECTIVES = "#Version: 1.0\n#Remark: generated sample\n#Fields: date time c-ip"
            + " cs-username cs-host cs-method cs-uri-stem cs-uri-query sc-status sc-bytes time-taken cs-version"
            + " cs(User-Agent) cs(Cookie) cs(Referer)\n";
    private static final String[] SECTIONS = {"news", "products", "images", "help", "account", "search"};
    private static final String[] AGENTS = {
        "Mozilla/5.0+(Windows+NT+6.1;+WOW64)+AppleWebKit/537.36+(KHTML,+like+Gecko)+Chrome/39.0+Safari/537.36",
        "Mozilla/5.0+(X11;+Linux+x86_64;+rv:34.0)+Gecko/20100101+Firefox/34.0",
        "Mozilla/5.0+(iPhone;+CPU+iPhone+OS+8_1+like+Mac+OS+X)+AppleWebKit/600.1.4+Mobile/12B411"
    };
    private static final int[] STATUSES = {200, 200, 200, 200, 200, 200, 200, 304, 304, 302, 404, 500};
    private static final int DAYS = 10;
    private static final int VISITORS = 60_000;
    private static final int SECONDS_PER_DAY = 86_400;

    private final SplittableRandom random;
    private final LocalDate day;
    private final StringBuilder line = new StringBuilder();

    private WebLogs(LocalDate day) {
        this.day = day;
        this.random = new SplittableRandom(day.toEpochDay());
    }

    /** Returns a folder of {@code .log.gz} files that unpack to about this many bytes in all. */
    public static Path gzipped(InputCache cache, long size) throws IOException {
        return cache.folder("weblogs-" + size, folder -> {
            for (int index = 0; index < DAYS; index++) {
                LocalDate day = LocalDate.of(2014, 12, 1).plusDays(index);
                try (OutputStream file = Files.newOutputStream(folder.resolve(day + ".log.gz"));
                        OutputStream log = new BufferedOutputStream(new GZIPOutputStream(file, 1 << 16), 1 << 16)) {
                    new WebLogs(day).write(log, size / DAYS);
                }
            }
        });
    }

    private void write(OutputStream log, long size) throws IOException {
        log.write(DIRECTIVES.getBytes(UTF_8));
        long written = 0;
        while (written < size) {
            line.setLength(0);
            appendRequest(LocalTime.ofSecondOfDay(written * SECONDS_PER_DAY / size));
            log.write(line.toString().getBytes(UTF_8));
            written += line.length();
        }
    }

    private void appendRequest(LocalTime time) {
        int visitor = (int) Math.pow(VISITORS, random.nextDouble());
        int address = visitor * 40_503;
        line.append(day).append(' ').append(DateTimeFormatter.ISO_LOCAL_TIME.format(time));
        line.append(" 10.").append(address >> 16 & 255).append('.').append(address >> 8 & 255);
        line.append('.').append(address & 255).append(" - www.example.org GET ");
        appendPath();
        line.append(random.nextInt(4) == 0 ? " page=" + random.nextInt(40) : " -");
        line.append(' ').append(STATUSES[random.nextInt(STATUSES.length)]);
        line.append(' ').append(random.nextInt(200, 90_000));
        line.append(' ').append((int) (random.nextExponential() * 80));
        line.append(" HTTP/1.1 ").append(AGENTS[visitor % AGENTS.length]);
        line.append(" visitor=").append(Long.toHexString(visitor * 0x9E3779B97F4A7C15L));
        if (random.nextInt(3) == 0) {
            line.append(" -");
        } else {
            line.append(" https://www.example.org");
            appendPath();
        }
        line.append('\n');
    }

    private void appendPath() {
        line.append('/').append(SECTIONS[random.nextInt(SECTIONS.length)]);
        line.append('/').append((int) Math.pow(2000, random.nextDouble())).append(".html");
    }
}
