package dev.decant.options;

import dev.decant.error.DecantException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a query's result is drawn. What is left out is chosen from the result's columns. */
public final class ChartOptions {
    private static final int MOST_BINS = 1_000;

    /** The scheme, Leaflet's placeholder for a subdomain, the host and the path, whose placeholders are Leaflet's too. */
    private static final String TILES = "(https?://)(\\{s}\\.)?([A-Za-z0-9.-]+(?::\\d+)?)"
            + "(?=.*\\{z})(?=.*\\{x})(?=.*\\{-?y})/(?:[^{}\\s]|\\{(?:[zxyr]|-y)})*";

    /** The kinds of chart. */
    public enum ChartType {
        BAR,
        LINE,
        AREA,
        SCATTER,
        HISTOGRAM,
        NUMBER,
        TABLE,
        MAP;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(
            names = "--type",
            paramLabel = "TYPE",
            description = "bar, line, area, scatter, histogram, number, table or map. Default: what suits the columns.")
    public @Nullable ChartType type;

    @Option(
            names = {"-x", "--x"},
            paramLabel = "COLUMN",
            description = "The column along the x axis. Default: the first.")
    public @Nullable String x;

    @Option(
            names = {"-y", "--y"},
            paramLabel = "COLUMN",
            split = TypeOptions.NAME_SEPARATOR,
            splitSynopsisLabel = ",",
            description = "The columns to draw, each as a series. Default: all other numbers.")
    public List<String> y = new ArrayList<>();

    @Option(names = "--series", paramLabel = "COLUMN", description = "Draw a series for each value of this column.")
    public @Nullable String series;

    @Option(names = "--stacked", description = "Put the series of bars or areas on top of one another.")
    public boolean stacked;

    @Option(names = "--bins", paramLabel = "COUNT", description = "The most bins of a histogram. Default: 25.")
    public int bins = 25;

    @Option(
            names = "--latitude",
            paramLabel = "COLUMN",
            description = "A map's column of degrees north. Default: the one named like it.")
    public @Nullable String latitude;

    @Option(
            names = "--longitude",
            paramLabel = "COLUMN",
            description = "A map's column of degrees east. Default: the one named like it.")
    public @Nullable String longitude;

    @Option(
            names = "--tiles",
            paramLabel = "URL",
            description = "A tile server for a map's background, with {z}, {x} and {y} in its URL.")
    public @Nullable String tiles;

    @Option(names = "--attribution", paramLabel = "TEXT", description = "The credit that the tile server asks for.")
    public @Nullable String attribution;

    @Option(names = "--title", paramLabel = "TEXT", description = "The chart's heading.")
    public @Nullable String title;

    public boolean isMap() {
        return type == ChartType.MAP || (type == null && hasMapOptions());
    }

    /** On a map, y is the latitude. */
    public @Nullable String latitudeColumn() {
        return latitude != null || y.isEmpty() ? latitude : y.get(0);
    }

    public @Nullable String longitudeColumn() {
        return longitude != null ? longitude : x;
    }

    /** The tile server as a content security policy names it, if there is a sound one. */
    public Optional<String> tileOrigin() {
        Matcher url = Pattern.compile(TILES).matcher(Objects.requireNonNullElse(tiles, ""));
        return url.matches()
                ? Optional.of(url.group(1) + (url.group(2) == null ? "" : "*.") + url.group(3))
                : Optional.empty();
    }

    /** Refuses options that are out of range, or do not go together. */
    public void check() {
        if (bins < 2 || bins > MOST_BINS) {
            throw DecantException.usage("--bins " + bins + " is out of range", "give 2 to " + MOST_BINS);
        }
        boolean canStack = type == null
                ? !isMap()
                : List.of(ChartType.BAR, ChartType.AREA, ChartType.HISTOGRAM).contains(type);
        if (stacked && !canStack) {
            throw DecantException.usage(
                    "only bars, areas and histograms can be stacked", "use --type area, or drop --stacked");
        }
        if (hasMapOptions() && !isMap()) {
            throw DecantException.usage(
                    "--latitude, --longitude and --tiles belong to a map", "use --type map, or drop them");
        }
        if (tiles != null && tileOrigin().isEmpty()) {
            throw DecantException.usage(
                    "--tiles is not the address of a tile server",
                    "write one such as https://tiles.example.org/{z}/{x}/{y}.png");
        }
    }

    /** Refuses to put a secret in a page that is made to be passed on. */
    public void requireNoSecret(UnaryOperator<String> redact) {
        for (String text : Arrays.asList(tiles, attribution, title)) {
            if (text != null && !redact.apply(text).equals(text)) {
                throw DecantException.usage(
                        "whoever gets the page could read the secret in " + redact.apply(text),
                        "leave it out; or, if it is meant to be public, write the value itself");
            }
        }
    }

    private boolean hasMapOptions() {
        return latitude != null || longitude != null || tiles != null;
    }
}
