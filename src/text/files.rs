//! The messages about reading a file: errors first, then notices.

/// Users' text, cut to fit in a sentence.
pub fn excerpt(text: &str) -> String {
    printable(text, 40)
}

/// Users' text, with at most `most` characters.
pub fn printable(text: &str, most: usize) -> String {
    // XML allows no control characters, and these others would reorder our own words.
    let is_printable = |c: &char| {
        !c.is_control()
            && !matches!(c, '\u{FFFE}' | '\u{FFFF}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    let mut short: String = text.chars().filter(is_printable).take(most + 1).collect();
    if short.chars().count() > most {
        short.pop();
        short.push('…');
    }
    // A number after Hebrew or Arabic would otherwise be drawn before it.
    if short.contains(|c| matches!(c, '\u{590}'..='\u{8FF}' | '\u{200F}')) {
        short.push('\u{200E}');
    }
    short
}

/// The same with its control characters in sight, since one of them may be the fault.
pub fn quoted_cell(text: &str) -> String {
    excerpt(
        &text
            .chars()
            .take(41)
            .map(|c| if c.is_control() { c.escape_default().collect() } else { c.to_string() })
            .collect::<String>(),
    )
}

messages! {
    cannot_read(name, cause) "Could not read {name}: {cause}.", "無法讀取 {name}：{cause}。";
    empty() "the file is empty", "檔案是空的";
    nothing_pasted() "it is empty; paste or type one point a row", "內容是空的；請貼上或輸入資料，每列一個點";
    no_points() "there are no points in it", "裡面沒有任何點";
    all_skipped(count) "there are no points in it: all {count} have missing or non-finite coordinates",
        "裡面沒有可用的點：{count} 個點的座標都有缺漏或不是有限值";
    no_numbers() "there are no points in it: no row holds two or more numbers, each without a unit or other text",
        "裡面沒有任何點：找不到含有兩個以上數字的資料列（數字不能帶單位或其他文字）";
    too_many_bytes(limit) "it is larger than the limit of {limit} MB", "檔案超過 {limit} MB 的上限";
    too_many_points(limit) "it has more than the limit of {limit} points", "點數超過 {limit} 個的上限";
    too_many_triangles(limit) "it has more than the limit of {limit} triangles",
        "三角形超過 {limit} 個的上限";
    unsupported(kind) "it looks like {kind}, not a point cloud format that can be read here; save it as CSV or PLY",
        "這看起來是 {kind} 檔，不是支援的點雲格式；請另存為 CSV 或 PLY";
    convert(kind, line) "it is {kind}, which cannot be read here; in Python, run\n{line}\nand open the result",
        "這是 {kind} 檔，這裡無法直接讀取；請在 Python 執行\n{line}\n再開啟轉出的檔案";
    compressed_splats(line) "it holds compressed Gaussian splats; export them as an uncompressed PLY, or run\n{line}\nand open the result",
        "這是壓縮過的 Gaussian splat；請匯出成未壓縮的 PLY，或執行\n{line}\n再開啟轉出的檔案";
    materials() "it is an MTL file, which holds materials and no points; open the OBJ beside it", "這是 MTL 材質檔，裡面沒有點；請開啟同名的 OBJ 檔";
    one_point() "it is not a point cloud: it has only one point", "這不是點雲：裡面只有一個點";
    not_a_cloud() "it is not a point cloud: most of it is not rows of coordinates", "這不是點雲：大部分的內容都不是一列一列的座標";
    too_many_skipped(limit) "more than the limit of {limit} rows have missing or non-finite coordinates", "座標缺漏或不是有限值的資料超過 {limit} 筆的上限";
    labels_differ(labels, points) "the labels that came with it number {labels}, and its points {points}", "一起開啟的標籤有 {labels} 個，點卻有 {points} 個";
    unknown_binary() "it is binary data in an unknown format, or an STL or LiDAR file that was cut short", "這是格式不明的二進位資料，或是不完整的 STL、LiDAR 檔";
    two_sweeps(four, five) "it could be a LiDAR sweep of {four} points with 4 numbers each (KITTI), or of {five} with 5 (nuScenes), and its numbers do not tell which; save it with np.save, in its true shape",
        "這可能是 {four} 個點、每點 4 個數字的 LiDAR 掃描檔（KITTI），也可能是 {five} 個點、每點 5 個數字（nuScenes），從數值無法判斷；請用 np.save 以正確的形狀存檔";
    two_candidates(first, second) "either “{first}” or “{second}” could be the points; save the one that you mean as “points”",
        "「{first}」與「{second}」都可能是點的座標；請把要用的那一個存成「points」";
    axes_differ(first, second) "its coordinates differ in shape: ({first}) and ({second})", "各座標軸的陣列形狀不同：({first}) 與 ({second})";
    several_matrices() "it has several matrices; give only the one with the points", "裡面有好幾個矩陣；請只留下放著點的那一個";
    blocks_of_columns() "MATLAB displayed it in blocks of columns; display its transpose, or save it with writematrix",
        "MATLAB 把這個矩陣分成好幾段顯示；請改顯示它的轉置，或用 writematrix 存檔";
    long_line(line) "line {line} is longer than the limit of 1 MB", "第 {line} 行超過 1 MB 的上限";
    ragged(line, found, expected) "line {line} has {found} [[column|columns]], expected {expected}",
        "第 {line} 行有 {found} 欄，應該要有 {expected} 欄";
    not_a_number(line, text) "line {line} has “{text}” where a number should be",
        "第 {line} 行的「{text}」不是數字";
    open_quote(line) "the quotation mark on line {line} is never closed", "第 {line} 行的引號沒有成對";
    bad_header(format, line) "the {format} header is not valid at line {line}",
        "{format} 檔頭的第 {line} 行格式不對";
    header_ends_early(format) "the file ends early, inside its {format} header",
        "檔案不完整，{format} 檔頭還沒結束就中斷了";
    vertices_end_early(declared, found)
        "the file ends early: its header declares {declared} [[vertex|vertices]], more than the file holds ({found} [[is|are]] complete)",
        "檔案不完整：檔頭宣告 {declared} 個頂點，實際上只有 {found} 個是完整的";
    faces_end_early(declared, found)
        "the file ends early: its header declares {declared} [[face|faces]], and {found} [[is|are]] complete",
        "檔案不完整：檔頭宣告 {declared} 個面，實際上只有 {found} 個是完整的";
    bad_face(index, count) "a face refers to vertex {index}, but there are only {count} vertices",
        "有個面用到頂點 {index}，但頂點只有 {count} 個";
    ends_early() "the file ends early, before the end of its data", "檔案不完整，資料還沒結束就中斷了";
    short_line(line) "line {line} has fewer numbers than the header describes", "第 {line} 行的數字比檔頭宣告的少";
    too_many_columns(line, limit) "line {line} has more than the limit of {limit} columns; give each point a row",
        "第 {line} 行超過 {limit} 欄的上限；請讓每個點各占一列";
    point_a_column(rows, columns) "it has {rows} [[row|rows]] of {columns} numbers; transpose it, so that each point has a row",
        "檔案有 {rows} 列，每列 {columns} 個數字；請先轉置，讓每個點各占一列";
    bad_list(length) "a list claims the impossible length “{length}”", "有個清單的長度「{length}」不合理";
    no_axes() "it has no fields named x and y", "找不到名為 x、y 的欄位";
    unpacked_size(points) "its uncompressed size does not match the header's {points} [[point|points]]",
        "解壓縮後的大小與檔頭宣告的 {points} 個點不符";
    unpacks_too_large(limit) "it unpacks to more than the limit of {limit} MB", "解壓縮後超過 {limit} MB 的上限";
    cut_in_transit() "it is incomplete or damaged; if it came in a link, the link was cut short, so ask for the HTML file instead",
        "資料不完整或已損毀；如果是從連結開啟的，表示連結被截斷了，請改向對方索取 HTML 檔";
    corrupt() "its compressed data is corrupt", "壓縮的資料已損毀";
    broken_archive() "the NPZ archive is cut short or damaged", "NPZ 檔不完整或已損毀";
    bad_checksum() "it is damaged: its checksum is wrong", "資料已損毀，檢查碼不符";
    unknown_compression() "it is compressed in a way that NumPy does not use", "壓縮方式不是 NumPy 所用的";
    pickled() "it holds pickled Python objects, not a numeric array", "裡面是 pickle 過的 Python 物件，不是數值陣列";
    bad_type(code) "its array has the type {code}, not real numbers", "陣列的型別是 {code}，不是實數";
    bad_shape(shape) "its array has the shape ({shape}), not (n, 3) or (clouds, n, 3)", "陣列的形狀是 ({shape})，不是 (n, 3) 或 (點雲數, n, 3)";
    at_line(line, cause) "on line {line}, {cause}", "第 {line} 行{cause}";
    unreadable() "the browser could not open it (is it a folder?)", "瀏覽器打不開它（這是資料夾嗎？）";
    out_of_memory() "the browser has too little memory left for it; close other tabs, or give less data",
        "瀏覽器剩下的記憶體不夠；請關閉其他分頁，或減少資料量";
    too_many_at_once(limit) "this page is already reading {limit} MB of files; try again when it is done",
        "這個網頁正在讀取的檔案已達 {limit} MB，請等它們讀完再試";
    not_bytes() "the data must be a Uint8Array, an ArrayBuffer, a string or an object of arrays",
        "資料必須是 Uint8Array、ArrayBuffer、字串，或裝著陣列的物件";
    http_status(status) "the server answered with HTTP {status}", "伺服器回應 HTTP {status}";
    fetch_failed() "the request failed; the network is down, or the page's policy or the server blocks cross-origin (CORS) reading",
        "連線失敗；可能是網路中斷，或是網頁的安全政策、伺服器不允許跨來源（CORS）讀取";
    fetch_from_disk() "browsers do not let a page fetch file:// addresses; serve the folder over HTTP, or drop the file on the figure",
        "瀏覽器不允許網頁讀取 file:// 位址；請改用 HTTP 伺服器，或直接把檔案拖到圖上";
    reading(name) "Reading {name}…", "正在讀取 {name}…";
    nothing_to_show() "There is no data to show.", "目前沒有資料可以顯示。";
    pasted() "pasted text", "貼上的文字";
    unnamed() "the loaded data", "載入的資料";
    inline() "your data", "你的資料";

    skipped(count) "Rows skipped for missing or non-finite coordinates: {count}.",
        "有 {count} 筆資料的座標缺漏或不是有限值，已略過。";
    damaged(count, first) "Damaged rows skipped: {count}. The first: {first}.", "已略過 {count} 筆損毀的資料，第一筆是：{first}。";
    header_misfit(line, names, columns) "The header on line {line} has {names} [[name|names]] for {columns} columns; they were matched from the left.",
        "第 {line} 行的欄位名稱有 {names} 個，資料卻有 {columns} 欄；已從最左邊依序對應。";
    abridged() "The array was printed with “...”, so rows are missing. Save it with np.save to see them all.",
        "這個陣列印出時以「...」省略了一些列，所以點並不完整；用 np.save 存檔才能看到全部。";
    joined(count) "The {count} printed arrays were joined into one cloud.", "已把印出的 {count} 個陣列合成一份點雲。";
    field_used(name) "The points are those of “{name}”.", "點的座標取自「{name}」。";
    sweep(width) "It was read as a LiDAR sweep, with {width} numbers a point.", "已視為 LiDAR 掃描檔，每個點有 {width} 個數字。";
    batch(count, points) "The array was read as a batch of {count} [[cloud|clouds]] of {points} [[point|points]].", "陣列已視為一批點雲，共 {count} 份，每份 {points} 個點。";
    batch_cut(count) "Only the first {count} can be shown.", "只能顯示前 {count} 份。";
    point_map(height, width) "The array was read as one cloud: a map of {height} × {width} points.", "陣列已視為一份點雲：{height} × {width} 的點圖（point map）。";
    not_read(names) "Not read: {names}.", "未讀取：{names}。";
    strays(count) "Far-off points left out: {count}.", "有 {count} 個點離其他點太遠，已略去。";
    strays_may_return(total) "The file has {total} points in all.", "檔案裡共有 {total} 個點。";
    show_all() "Show them all", "全部顯示";
    some_strays() "Far-off points were left out.", "離其他點太遠的點已略去。";
    stood_up(axis) "Files of this layout have {axis} up, so it was stood up.", "這種格式通常以 {axis} 軸朝上，已把它扶正。";
    may_lie_down(axis) "If the shape is lying down, the file probably has {axis} up.", "如果形狀倒下了，這個檔案可能是 {axis} 軸朝上。";
    stand_up() "Stand it up", "扶正";
    flat_and_even() "The cloud is nearly flat, so all its points are at a similar height and most rows are nearly uniform.",
        "這份點雲幾乎是平的，各點高度都相近，所以多數列的參考比例幾乎是均勻的。";
    even() "Here the scores differ so little that most rows are nearly uniform.", "這份點雲的分數差距很小，所以多數列的參考比例幾乎是均勻的。";
    cool_to(temperature) "Try T = {temperature}", "試試 T = {temperature}";
    ignored_lines(count, first) "Lines ignored as titles, counts or other text: {count} (the first is line {first}).",
        "略過 {count} 行標題、點數或其他文字（最早在第 {first} 行）。";
    summary_rows(count, first) "Rows left out as totals or averages: {count} (the first is line {first}).",
        "略過 {count} 列合計或平均（最早在第 {first} 行）。";
    encoding(name) "The text is not UTF-8, so it was read as {name}.", "文字不是 UTF-8，已改用 {name} 解讀。";
    decimal_commas() "Commas inside numbers were read as decimal points.", "數字中的逗號已視為小數點。";
    grouping_commas() "Commas inside numbers were read as thousands separators.", "數字中的逗號已視為千分位符號。";
    numeric_header() "The first row (0, 1, 2…) was read as a header, not as a point.",
        "第一列（0, 1, 2…）已視為欄位名稱，不算一個點。";
    index_column() "The first column was read as a row index.", "第一欄已視為資料編號。";
    transposed() "The array has a column a point, so it was transposed.", "陣列的每一欄是一個點，已轉置。";
    off_without_keyword() "The first line was read as the counts of an OFF file, and not as a point.",
        "第一行被當成 OFF 檔的頂點數與面數，而不是一個點。";
    flat() "No z coordinate was found, so z = 0.", "找不到 z 座標，因此令 z = 0。";
    first_three(count) "Of {count} numeric columns, the first three were read as x, y, z.",
        "共有 {count} 個數值欄位，取前三欄作為 x、y、z。";
    standardised(names) "No columns are named x, y, z, so these were used, each standardised: {names}.",
        "找不到名為 x、y、z 的欄位，改用以下欄位並各自標準化：{names}。";
    guessed_labels(column) "Column {column} was read as the parts.",
        "第 {column} 欄已視為部位名稱。";
    count_differs(declared, found) "The file declares {declared} [[point|points]] but holds {found}; all were read.",
        "檔案宣告 {declared} 個點，實際上有 {found} 個；已全部讀入。";
    no_area() "The faces have no area, so the vertices are shown.", "所有面的面積都是 0，因此改為顯示頂點。";
    sampled(count) "Showing {count} [[point|points]] sampled evenly from the mesh's surface.",
        "顯示從網格表面均勻取樣的 {count} 個點。";
    thinned(count, total) "Showing a fixed random sample of {count} of the {total} points.",
        "從 {total} 個點中，以固定的亂數種子抽出 {count} 個顯示。";
}
