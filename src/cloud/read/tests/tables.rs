//! One table, as people, Windows and spreadsheets save it.

use super::*;

const XYZ: &str = "0.5 -1.25 2.0\n1.5 0.25 -3.0\n-2.5 4.0 0.75\n3.25 -0.5 1.0\n";

fn each_row(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(i, row)| change(i, row) + "\n").collect()
}

#[wasm_bindgen_test(unsupported = test)]
fn every_way_of_saving_reads_the_same() {
    let csv = XYZ.replace(' ', ",");
    let mut texts = vec![
        XYZ.replace(' ', "\t"),
        XYZ.replace(' ', " \t "),
        XYZ.replace(' ', "\u{A0}"),
        XYZ.replace('.', ","),
        XYZ.replace('-', "−"),
        XYZ.replace('\n', ",\n"),
        XYZ.replace('\n', " # note\n"),
        format!("4\nScan 3 of 12\n{XYZ}End of file\n"),
        format!("My chair scan\n{XYZ}"),
        format!("x (m) y (m) z (m)\n{XYZ}"),
        format!("//X Y Z\n{XYZ}"),
        format!("\"x\" \"y\" \"z\"\n{}", each_row(XYZ, |i, row| format!("\"{}\" {row}", i + 1))),
        csv.replace(',', ", "),
        csv.replace('\n', ",\n"),
        csv.replace("-1.25", "(1.25)").replace("-3.0", "3.0-"),
        format!("sep=;\nX;Y;Z\n{}", XYZ.replace(' ', ";").replace('.', ",")),
        format!("2026,12,25\n\nＸ座標,pos_y,Z [mm]\nmm,mm,-\n{csv},,\n"),
        format!(
            "x,y,z\n{}",
            each_row(XYZ, |_, row| format!("\"{}\"", row.replace('.', ",").replace(' ', "\",\"")))
        ),
        format!("Unnamed: 0,x,y,z,intensity\n{}", each_row(&csv, |i, row| format!("{i},{row},7"))),
        format!("x,y,z\n{}", csv.replacen('\n', "\nx,y,z\n", 1)),
        each_row(&csv, |i, row| format!("{i},{row}")),
        each_row(&csv, |_, row| format!("({row},7,8,9),")),
        each_row(XYZ, |_, row| format!("[ {row}]")),
        each_row(&csv, |i, row| format!("P_{{{i}}} = ({row})")),
        format!("x & y & z \\\\\n\\hline\n{}", XYZ.replace(' ', " & ").replace('\n', " \\\\\n")),
        format!("點號,E,N,H\n{}", each_row(&csv, |i, row| format!("{i},{row}"))),
        format!(
            "PointID,East,North,Elev\n{}",
            each_row(&csv, |i, row| format!("{},{row}", 90 - i))
        ),
        format!(
            "name,X,Y,Z值\n{}",
            each_row(&csv, |i, row| format!("{}{i},{row}", ["#", "p"][i % 2]))
        ),
    ];
    for plain in [XYZ, &csv] {
        texts.extend(["\r\n", "\r", "\r\r\n", "\n\n"].map(|ending| plain.replace('\n', ending)));
        texts.push(plain.replacen('\n', "\r", 1).replacen('\n', "\r\n", 1));
    }
    for text in texts {
        let wide = |order: fn(u16) -> [u8; 2]| {
            format!("\u{FEFF}{text}").encode_utf16().flat_map(order).collect()
        };
        let encodings: [Vec<u8>; 4] = [
            text.clone().into(),
            format!("\u{FEFF}{text}").into(),
            wide(u16::to_le_bytes),
            wide(u16::to_be_bytes),
        ];
        for bytes in encodings {
            assert_eq!(
                contents(bytes).map(|it| (it.points, it.skipped)),
                Ok((POINTS.into(), 0)),
                "{text}"
            );
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn utf16_needs_its_byte_order_mark() {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    assert_refused(wide(XYZ), "unknown format");
    let pcd =
        contents(wide(&format!("\u{FEFF}FIELDS x y z\nPOINTS 4\nDATA ascii\n{XYZ}"))).unwrap();
    assert_eq!((pcd.points, pcd.notices), (POINTS.into(), vec![]));
}

#[wasm_bindgen_test(unsupported = test)]
fn thousands_are_told_from_decimals() {
    for text in ["x;y;z\n1.234,5;1.000;2\n", "x,y,z\n\"1,234.5\",\"1,000\",2\n"] {
        assert_eq!(contents(text).unwrap().points, [[1234.5, 1000.0, 2.0]]);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn gaps_are_skipped_and_counted_never_zero() {
    let read =
        contents("x,y,z,part\n1,,,a\n1,2,3,b\n#N/A,2,3,c\n1,NA,3,d\n1,2,1e999,e\n4,5,6,f").unwrap();
    assert_eq!((&read.points[..], read.skipped), (&[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]][..], 4));
    assert_eq!(labels(&read), ["b", "f"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn other_named_columns_are_standardised_and_said_to_be() {
    let read =
        contents("id,length,width,mass,age,species\n1,1,100,7,0,a\n2,3,300,7,1,b\n").unwrap();
    assert_eq!(read.points, [[-1.0, -1.0, 0.0], [1.0, 1.0, 0.0]]);
    assert_eq!(labels(&read), ["a", "b"]);
    assert!(
        read.notices.iter().any(|it| it.english().ends_with("standardised: length, width, mass."))
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn the_right_column_gives_the_parts() {
    assert_eq!(labels(&contents("category,x,y,z,seg_label\nchair,1,2,3,1.3e+01").unwrap()), ["13"]);
    assert_eq!(labels(&contents("1 2 3 0 0.6 0.8 12.000000").unwrap()), ["12"]);
    assert!(contents("1 2 3 -1200 10 20 30").unwrap().labels.is_none());
}

#[wasm_bindgen_test(unsupported = test)]
fn labels_keep_their_text() {
    assert_eq!(
        labels(&contents("x,y,z,label\n1,2,3,\"a\nb\"\n4,5,6, \"c, d\"").unwrap()),
        ["a\nb", "c, d"]
    );
    assert_eq!(labels(&contents(b"x,y,z,label\n1,2,3,R\xFCcken").unwrap()), ["Rücken"]);
    assert_eq!(
        labels(&contents("1 2 3 leg\n4 5 6 leg\n7 8 9 arm rest").unwrap()),
        ["leg", "leg", "arm rest"]
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn a_faulty_row_is_named() {
    assert_refused("1 2 3\n4 x 6\n7 8 9", "line 2 has “x” where a number should be");
    assert_refused(format!("{}\n", "0.5 ".repeat(600)).repeat(3), "transpose it");
    assert_refused("1 2 3m\n4 5 6m", "line 1 has “3m”");
    assert_refused("1 2 3 9 9 9\n4 5 6 9 9 9\n7 8 9 9 9", "line 3 has 5 columns, expected 6");
    assert_refused("x,y,z\n0,5,1,5,2,5\n", "line 2 has 6 columns, expected 3");
    assert_refused("x,y,z,label\n1,2,3,a\n4,5,6,\"b\n7,8,9,c", "quotation mark on line 3");
}

#[wasm_bindgen_test(unsupported = test)]
fn a_label_is_one_part_however_its_number_is_written() {
    let read = contents("x,y,z,label\n0,0,1,1\n0,1,0,2.0\n1,0,0,1.0\n1,1,1,2\n").unwrap();
    assert_eq!(labels(&read), ["1", "2", "1", "2"]);
    assert_eq!(read.labels.unwrap().names, ["1", "2"]);
}
