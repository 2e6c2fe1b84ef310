find_package(pugixml REQUIRED)

comet2_part(prove FOLDERS logic netlist USES nlohmann_json::nlohmann_json pugixml::pugixml)
comet2_share(sim/prove sim/prove/rtl/*.v sim/prove/logic/*.py)
