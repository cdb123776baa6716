//! The words of the travel group.

messages! {
    foodie() "foodie", "美食家";
    local() "local", "在地人";
    newcomer() "first-timer", "新手";
    attendant() "cabin crew", "空服員";
    driver() "driver", "司機";
    dinner() "dinner?", "晚餐吃什麼？";
    airport() "airport?", "怎麼去機場？";
    dinner_tag() "dinner?", "晚餐？";
    airport_tag() "airport?", "機場？";
    food() "food", "美食";
    transport() "transport", "交通";
    minutes() "minutes", "分鐘";
    explanation() "Each traveller has one tip. The key says how much it has to do with food and with transport, and the value is how many minutes the trip takes.",
        "每位旅伴各有一個建議：key 表示它和美食、交通有多相關，value 是照著走要花幾分鐘。";
}
