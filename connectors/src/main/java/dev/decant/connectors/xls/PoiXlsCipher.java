package dev.decant.connectors.xls;

import dev.decant.format.xls.XlsCipher;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.hssf.record.Record;
import org.apache.poi.hssf.record.RecordFactoryInputStream;
import org.jspecify.annotations.Nullable;

/** Has POI read each record, and write it again in plain. */
public final class PoiXlsCipher implements XlsCipher {
    @Override
    public byte @Nullable [] decrypt(byte[] encrypted) {
        // Without a provider, POI's logging complains on the console.
        System.getProperties().putIfAbsent("log4j.provider", "org.apache.logging.log4j.simple.internal.SimpleProvider");
        System.getProperties().putIfAbsent("org.apache.logging.log4j.simplelog.level", "OFF");
        try {
            ByteArrayOutputStream plain = new ByteArrayOutputStream(encrypted.length);
            RecordFactoryInputStream records = new RecordFactoryInputStream(new ByteArrayInputStream(encrypted), false);
            for (Record record = records.nextRecord(); record != null; record = records.nextRecord()) {
                plain.writeBytes(record.serialize());
            }
            return plain.toByteArray();
        } catch (EncryptedDocumentException locked) {
            return null;
        }
    }
}
