// swift-tools-version:5.9
import PackageDescription

let package = Package(
    name: "Store",
    platforms: [.macOS(.v12), .iOS(.v15)],
    products: [.library(name: "Store", targets: ["StoreCore"])],
    targets: [
        .target(name: "StoreCore", cSettings: [.define("SLOTS", to: "3", .when(platforms: [.iOS]))]),
        .target(name: "StoreTools"),
    ]
)
