package dev.decant.chart;

/** A grid of characters to put dots on. Braille gives each character eight dots, but only one colour. */
final class Canvas {
    private static final String SYMBOLS = "●+○×▲■◇*△□◆#";
    private static final int DOTS_ACROSS = 2;
    private static final int DOTS_DOWN = 4;
    private static final char BRAILLE = '⠀';
    private static final int[][] DOT_BITS = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};

    private final int[][] dots;
    private final int[][] series;
    private final Ink ink;
    private final boolean symbols;

    /** With symbols, a series is known by its shape rather than its colour. */
    Canvas(int columns, int rows, Ink ink, boolean symbols) {
        dots = new int[rows][columns];
        series = new int[rows][columns];
        this.ink = ink;
        this.symbols = symbols;
    }

    /** A straight line between two places, each given as shares of the width and the height from the bottom left. */
    void line(int index, double fromX, double fromY, double toX, double toY) {
        int width = dots[0].length * DOTS_ACROSS - 1;
        int height = dots.length * DOTS_DOWN - 1;
        int steps = 1 + (int) Math.max(Math.abs(toX - fromX) * width, Math.abs(toY - fromY) * height);
        for (int step = 0; step <= steps; step++) {
            int x = (int) Math.round((fromX + (toX - fromX) * step / steps) * width);
            int y = height - (int) Math.round((fromY + (toY - fromY) * step / steps) * height);
            dots[y / DOTS_DOWN][x / DOTS_ACROSS] |= DOT_BITS[y % DOTS_DOWN][x % DOTS_ACROSS];
            series[y / DOTS_DOWN][x / DOTS_ACROSS] = index;
        }
    }

    String symbol(int index) {
        return ink.series(index, String.valueOf(SYMBOLS.charAt(symbols ? index : 0)));
    }

    String row(int row) {
        StringBuilder text = new StringBuilder();
        for (int column = 0; column < dots[row].length; column++) {
            int bits = dots[row][column];
            int index = series[row][column];
            text.append(
                    bits == 0 ? " " : symbols ? symbol(index) : ink.series(index, Character.toString(BRAILLE + bits)));
        }
        return text.toString();
    }
}
