package dev.decant.chart;

/** The colours of a terminal, or none. */
record Ink(boolean coloured) {
    /** Of the 256, middle tones that show on both dark and light. */
    private static final int[] PALETTE = {33, 208, 35, 204, 135, 178, 37, 130, 170, 70, 105, 245};

    String series(int index, String text) {
        return styled("38;5;" + PALETTE[index % PALETTE.length], text);
    }

    String bold(String text) {
        return styled("1", text);
    }

    String faint(String text) {
        return styled("2", text);
    }

    private String styled(String code, String text) {
        return coloured && !text.isBlank() ? "\033[" + code + "m" + text + "\033[0m" : text;
    }
}
