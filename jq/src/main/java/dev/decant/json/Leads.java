package dev.decant.json;

import org.jspecify.annotations.Nullable;

/**
 * The {@link Lead}s that one thread has met. Its size is bounded, so objects whose keys are data (ids, dates, words)
 * cost a failed prediction per key and no more memory.
 */
final class Leads {
    private static final int MAX_LEADS = 1 << 14;
    private static final int MAX_LEADS_PER_OPENING = 5000;
    /** Past this many keys, an object is probably a map whose values look alike. */
    private static final int MAX_INNER_OPENINGS = 200;

    private static final int MAX_LEAD_BYTES = 512;
    private static final int MAX_SHAPES = 4096;
    private static final int MAX_STRAYED_SHAPES = 512;
    /** Once there is no room left, the leads are forgotten after this many that did not fit: the input has changed. */
    private static final int MAX_REFUSALS = 1 << 21;

    private static final ThreadLocal<@Nullable Leads> STRICT = new ThreadLocal<>();

    /** A known lead is not checked again, and a lenient dialect accepts keys that a strict one must refuse. */
    private static final ThreadLocal<@Nullable Leads> LENIENT = new ThreadLocal<>();

    /** Stands before top-level values. */
    final Lead top = new Lead(null);

    final Keys noKeys = Keys.emptyFamily(MAX_SHAPES);

    private final @Nullable Keys[] shapes = new Keys[MAX_STRAYED_SHAPES];
    private final int[] shapeHashes = new int[MAX_STRAYED_SHAPES];
    private @Nullable Lead[] table = new Lead[256];
    private int[] hashes = new int[table.length];
    private int size;
    private int refusals;

    static Leads ofThisThread(Dialect dialect) {
        ThreadLocal<@Nullable Leads> ofThread = dialect.lenient() ? LENIENT : STRICT;
        Leads leads = ofThread.get();
        if (leads == null || leads.refusals > MAX_REFUSALS) {
            leads = new Leads();
            ofThread.set(leads);
        }
        return leads;
    }

    /** Whether a lead that was just added probably holds the name of a field, rather than data. */
    static boolean isLikelyName(Lead lead) {
        return lead != lead.opening.unknown && lead.opening.known <= MAX_INNER_OPENINGS;
    }

    /** Whether the objects under an opening keep bringing new keys, so that predicting them is a waste. */
    static boolean opensMaps(Lead opening) {
        return opening.refused > MAX_INNER_OPENINGS;
    }

    void countRefusals(int count) {
        refusals += size == MAX_LEADS ? count : 0;
    }

    /** The lead with exactly this text under an opening, if it is known. */
    @Nullable
    Lead find(Lead opening, int hash, byte[] bytes, int start, int end) {
        for (int slot = hash; ; slot++) {
            Lead lead = table[slot & (table.length - 1)];
            if (lead == null
                    || (hashes[slot & (table.length - 1)] == hash
                            && lead.opening == opening
                            && lead.length == end - start
                            && lead.matches(bytes, start))) {
                return lead;
            }
        }
    }

    /** A new lead or, if there is no room, the opening's stand-in, which is never predicted. */
    Lead add(Lead opening, int hash, byte[] bytes, int start, int end) {
        if (size == MAX_LEADS || opening.known == MAX_LEADS_PER_OPENING || end - start > MAX_LEAD_BYTES) {
            countRefusals(1);
            opening.refused += opening.known == MAX_LEADS_PER_OPENING ? 1 : 0;
            Lead standIn = standIn(opening);
            standIn.length = end - start;
            standIn.keysBefore = null;
            return standIn;
        }
        Lead lead = new Lead(opening);
        lead.setText(bytes, start, end);
        if (++opening.known > MAX_INNER_OPENINGS) {
            lead.inner = standIn(opening).inner;
        }
        if (++size > table.length / 2) {
            grow();
        }
        insert(lead, hash);
        return lead;
    }

    /** The keys of these names, which are shared from their second sighting on; null if a name is repeated. */
    @Nullable
    Keys shapeOf(JsonString[] names) {
        int hash = 0;
        for (JsonString name : names) {
            hash = 31 * hash + name.hashCode();
        }
        int slot = hash & (shapes.length - 1);
        Keys known = shapes[slot];
        if (known != null && known.are(names, 0, names.length)) {
            return known;
        }
        Keys keys = Keys.ifDistinct(names);
        if (keys != null && shapeHashes[slot] == hash && names.length <= MAX_LEADS_PER_OPENING) {
            keys.shareLike(noKeys);
            shapes[slot] = keys;
        }
        shapeHashes[slot] = hash;
        return keys;
    }

    /** Makes the opening of the objects inside a lead's value. */
    Lead open(Lead lead) {
        // With no room to learn anything under it, any opening will do.
        Lead inner = size == MAX_LEADS ? lead.opening : new Lead(null);
        lead.inner = inner;
        return inner;
    }

    Lead standIn(Lead opening) {
        Lead standIn = opening.unknown;
        if (standIn == null) {
            standIn = new Lead(opening);
            open(standIn);
            opening.unknown = standIn;
        }
        return standIn;
    }

    private void insert(Lead lead, int hash) {
        int slot = hash & (table.length - 1);
        while (table[slot] != null) {
            slot = (slot + 1) & (table.length - 1);
        }
        table[slot] = lead;
        hashes[slot] = hash;
    }

    private void grow() {
        @Nullable Lead[] leads = table;
        int[] oldHashes = hashes;
        table = new Lead[2 * leads.length];
        hashes = new int[table.length];
        for (int slot = 0; slot < leads.length; slot++) {
            Lead lead = leads[slot];
            if (lead != null) {
                insert(lead, oldHashes[slot]);
            }
        }
    }
}
